import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { type Destination, saveFile } from '../destination.ts';
import { backupsFolder } from '../folders.ts';
import { lastEntryId } from './log.ts';
import type { Project } from './project.ts';

export interface Backup {
  path: string;
  /** Where the project was. */
  of: string;
  /** ISO 8601, UTC. */
  at: string;
  /** One from before a migration is never rotated away. */
  reason: 'routine' | 'migration';
  /** The last log entry that it holds. */
  entry: number;
  bytes: number;
}

const LATEST_KEPT = 5;
const DAYS_KEPT = 7;
const SPACE_FOR_OLDER = 4 * 2 ** 30;
const NAME = /^(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-([\d.]+)Z\.(routine|migration)\.(\d+)\.kireme$/;
const ORIGIN = 'project.txt';

/** A whole project in one file, even while others are writing. Copying the file itself would miss its journal. */
export function copyProject(project: Project, destination: Destination): void {
  saveFile(destination, (partial) => project.run('VACUUM INTO ?', partial), { project: true });
}

/** By path, not by uid: a damaged project cannot say its uid. */
function folderOf(path: string): string {
  const hash = createHash('sha256').update(resolve(path)).digest('hex').slice(0, 10);
  return join(backupsFolder(), `${basename(path, '.kireme')}-${hash}`);
}

function backupsIn(folder: string): Backup[] {
  if (!existsSync(join(folder, ORIGIN))) return [];
  const of = readFileSync(join(folder, ORIGIN), 'utf8');
  return readdirSync(folder).flatMap((name) => {
    const [, day, hour, minute, second, reason, entry] = NAME.exec(name) ?? [];
    const path = join(folder, name);
    const bytes = day && statSync(path, { throwIfNoEntry: false })?.size;
    if (!bytes) return [];
    const at = `${day}T${hour}:${minute}:${second}Z`;
    return { path, of, at, reason: reason as Backup['reason'], entry: +entry, bytes };
  });
}

/** The backups of the project at `path`, which may be gone or damaged, or else of all projects. Newest first. */
export function listBackups(path?: string): Backup[] {
  const root = backupsFolder();
  if (!existsSync(root)) return [];
  const folders = path ? [folderOf(path)] : readdirSync(root).map((name) => join(root, name));
  return folders.flatMap(backupsIn).sort((a, b) => b.at.localeCompare(a.at));
}

export function backUp(project: Project, reason: Backup['reason'] = 'routine', now = new Date()): Backup {
  const folder = folderOf(project.path);
  // The text may be confidential.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, ORIGIN), project.path);
  const path = join(
    folder,
    `${now.toISOString().replaceAll(':', '-')}.${reason}.${lastEntryId(project)}.kireme`,
  );
  copyProject(project, { out: path });
  const all = listBackups(project.path);
  rotate(all.filter((backup) => backup.reason === 'routine'));
  return all.find((backup) => backup.path === path)!;
}

/** Keeps the latest few, and the last of each of the latest days that have any, as far as space allows. */
function rotate(backups: Backup[]): void {
  const days = new Set<string>();
  let bytes = 0;
  backups.forEach((backup, i) => {
    const day = backup.at.slice(0, 10);
    const wanted = i < LATEST_KEPT || (!days.has(day) && days.size < DAYS_KEPT);
    days.add(day);
    if (wanted && (i < 2 || (bytes += backup.bytes) < SPACE_FOR_OLDER)) return;
    rmSync(backup.path, { force: true });
  });
}
