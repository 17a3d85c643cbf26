import { createHash } from 'node:crypto';
import type { Project } from './project.ts';
import { getSetting } from './settings.ts';

/** Tells this file from its copies, which share its uid. */
export function fileIdOf(project: Project): string {
  const parts = [getSetting(project, 'uid'), getSetting(project, 'copy'), project.file.birth];
  return createHash('sha256').update(parts.join(' ')).digest('hex').slice(0, 32);
}
