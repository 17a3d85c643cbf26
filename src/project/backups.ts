import { createHash, randomUUID } from 'node:crypto';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { attempt } from '../attempt.ts';
import { type Destination, saveFile } from '../destination.ts';
import { backupsFolder } from '../folders.ts';
import { lastEntryId } from './log.ts';
import type { Project } from './project.ts';
import { getSetting } from './settings.ts';

/** What a backup holds. */
export interface Holdings {
  /** The project's. */
  uid: string;
  sentences: number;
  /** The sentences on which somebody has decided something. */
  annotated: number;
  models: number;
  /** When the last change that it holds was made. */
  changedAt: string | null;
}

export interface Backup {
  path: string;
  /** Where the project was. */
  of: string;
  /** ISO 8601, UTC. */
  at: string;
  /** Only routine ones are rotated away. */
  reason: 'routine' | 'manual' | 'migration';
  /** The last log entry that it holds. */
  entry: number;
  bytes: number;
  /** Null if it cannot be read. */
  holds: Holdings | null;
}

const LATEST_KEPT = 5;
const DAYS_KEPT = 7;
const SPACE_FOR_OLDER = 4 * 2 ** 30;
const NAME = /^(\d{4}-\d\d-\d\d)T(\d\d)-(\d\d)-([\d.]+)Z\.(routine|manual|migration)\.(\d+)\.kireme$/;
const ORIGIN = 'project.txt';

/** It asks only for what every file format has had. */
const HOLDINGS = `SELECT
  (SELECT value ->> '$' FROM settings WHERE key = 'uid') AS uid,
  (SELECT count(*) FROM sentences WHERE state = 'active' AND import_id IN (SELECT id FROM imports WHERE state = 'published')) AS sentences,
  (SELECT count(DISTINCT a.sentence_id) FROM layers l CROSS JOIN annotations a ON a.layer_id = l.id
   CROSS JOIN live_sentences s ON s.id = a.sentence_id WHERE l.import_id IS NULL AND s.state = 'active') AS annotated,
  (SELECT count(*) FROM runs WHERE state = 'done' AND EXISTS (SELECT 1 FROM model_pieces WHERE run_id = runs.id)) AS models,
  (SELECT at FROM log ORDER BY id DESC LIMIT 1) AS changedAt`;

function withCopy<T>(path: string, readonly: boolean, work: (db: Database.Database) => T): T {
  const db = new Database(path, { readonly, fileMustExist: true });
  try {
    return work(db);
  } finally {
    db.close();
  }
}

/** The first row of a query on a backup. */
export const askBackup = <Row>(path: string, sql: string, ...values: unknown[]): Row | undefined =>
  withCopy(path, true, (db) => db.prepare(sql).get(...values) as Row | undefined);

/** A whole project in one file, even while others are writing. Copying the file itself would miss its journal. */
export function copyProject(project: Project, destination: Destination): void {
  function write(partial: string): void {
    project.run('VACUUM INTO ?', partial);
    withCopy(partial, false, (db) => {
      // saveFile syncs it.
      db.pragma('synchronous = OFF');
      // Even if it is later written over the original, no page takes it for that.
      db.prepare(`REPLACE INTO settings VALUES ('copy', ?)`).run(JSON.stringify(randomUUID()));
    });
  }
  saveFile(destination, write, { project: true });
}

/** By path, not by uid: a damaged project cannot say its uid. */
function folderOf(path: string): string {
  const hash = createHash('sha256').update(resolve(path)).digest('hex').slice(0, 10);
  return join(backupsFolder(), `${basename(path, '.kireme')}-${hash}`);
}

function makeFolderOf(path: string): string {
  const folder = folderOf(path);
  // The text may be confidential.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, ORIGIN), path);
  return folder;
}

const noteOf = (backup: string) => `${backup}.json`;

/** Counting takes a while in a large project, so the answer is kept beside the backup. */
function holdingsOf(path: string): Holdings | null {
  const noted = attempt(() => JSON.parse(readFileSync(noteOf(path), 'utf8')) as Holdings);
  if (noted) return noted;
  const counted = attempt(() => askBackup<Holdings>(path, HOLDINGS));
  if (counted) attempt(() => writeFileSync(noteOf(path), JSON.stringify(counted)));
  return counted ?? null;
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
    return {
      path,
      of,
      at,
      reason: reason as Backup['reason'],
      entry: +entry,
      bytes,
      holds: holdingsOf(path),
    };
  });
}

/** The backups that were made at `path`, whose project may be gone or damaged, or else all. Newest first. */
export function listBackups(path?: string): Backup[] {
  const root = backupsFolder();
  if (!existsSync(root)) return [];
  const folders = path ? [folderOf(path)] : readdirSync(root).map((name) => join(root, name));
  return folders.flatMap(backupsIn).sort((a, b) => b.at.localeCompare(a.at));
}

/** An open project's own: those from before it was renamed too, and none of a project that had its name before. */
export function backupsOf(project: Project): Backup[] {
  const uid = getSetting(project, 'uid');
  return listBackups().filter(({ of, holds }) =>
    of === project.path ? (holds?.uid ?? uid) === uid : holds?.uid === uid && !existsSync(of),
  );
}

/** Takes a project's backups along when it moves, since its old name may be another file's by now. */
export function moveBackups(project: Project, from: string): void {
  if (from === project.path) return;
  const uid = getSetting(project, 'uid');
  for (const { path } of listBackups(from).filter(({ holds }) => holds?.uid === uid)) {
    renameSync(path, join(makeFolderOf(project.path), basename(path)));
    deleteBackup(path);
  }
}

export function backUp(project: Project, reason: Backup['reason'], now = new Date()): Backup {
  const name = `${now.toISOString().replaceAll(':', '-')}.${reason}.${lastEntryId(project)}.kireme`;
  const path = join(makeFolderOf(project.path), name);
  copyProject(project, { out: path });
  const all = listBackups(project.path);
  const made = all.find((backup) => backup.path === path)!;
  rotate(all.filter((backup) => backup.reason === 'routine' && backup.holds?.uid === made.holds?.uid));
  return made;
}

export function deleteBackup(path: string): void {
  for (const file of [path, noteOf(path)]) rmSync(file, { force: true });
  const folder = dirname(path);
  if (readdirSync(folder).every((name) => name === ORIGIN)) rmSync(folder, { recursive: true });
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
    deleteBackup(backup.path);
  });
}
