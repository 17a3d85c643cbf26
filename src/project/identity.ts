import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import type { Project } from './project.ts';
import { getSetting } from './settings.ts';

/** Tells this file from its copies, which share its uid. Inodes are reused, so the time of birth counts too. */
export function fileIdOf(project: Project): string {
  const { ino, birthtimeNs } = statSync(project.path, { bigint: true });
  const parts = [getSetting(project, 'uid'), getSetting(project, 'copy'), ino, birthtimeNs];
  return createHash('sha256').update(parts.join(' ')).digest('hex').slice(0, 32);
}
