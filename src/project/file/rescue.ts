// Makes a project whole again from its shadow and its log, after another program has written into its file.
import { existsSync, ftruncateSync, linkSync, renameSync, rmSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';
import { attempt } from '../../attempt.ts';
import { inodeOf, removeLink } from './links.ts';
import { dropShadow, shadowOf, shadowState } from './shadow.ts';
import { readAt, withFile } from './wal.ts';

/**
 * The log is overwritten with this, and the path of the recovery copy. Every connection that has it open then learns
 * where the work is, and has no page left to write into the other program's file when it closes.
 */
const FORWARD = 'Kireme: moved to ';

/** Where the work of this log has gone, if it was rescued. */
export function forwardIn(wal: number): string | undefined {
  if (readAt(wal, 0, FORWARD.length).toString() !== FORWARD) return undefined;
  return readAt(wal, FORWARD.length, 1 << 15)
    .toString()
    .split('\0')[0];
}

const forwardAt = (base: string) =>
  existsSync(`${base}-wal`) ? attempt(() => withFile(`${base}-wal`, 'r', forwardIn)) : undefined;

export const needsRescue = (base: string): boolean =>
  shadowState(base) === 'overwritten' || forwardAt(base) !== undefined;

function applyLogToShadow(base: string): void {
  const shadow = shadowOf(base);
  rmSync(`${shadow}-wal`, { force: true });
  linkSync(`${base}-wal`, `${shadow}-wal`);
  const db = new Database(shadow, { fileMustExist: true });
  try {
    // Closing would do the same, but would hide a failure.
    db.pragma('wal_checkpoint(PASSIVE)');
  } finally {
    db.close();
  }
}

/** Leaves the file at `base` alone, and the work at `out`. Whoever finds it interrupted can finish it. */
export function rescue(base: string, out: string, onRescued: (path: string) => void): void {
  if (!needsRescue(base)) return;
  const begun = forwardAt(base);
  if (!begun) applyLogToShadow(base);
  const path = begun && !(existsSync(begun) && existsSync(shadowOf(base))) ? begun : out;
  withFile(`${base}-wal`, 'r+', (wal) => ftruncateSync(wal, writeSync(wal, `${FORWARD}${path}\0`, 0)));
  if (existsSync(shadowOf(base))) renameSync(shadowOf(base), path);
  dropShadow(base);
  onRescued(path);
  // Windows keeps them until they are closed.
  for (const suffix of ['-shm', '-wal']) attempt(() => rmSync(base + suffix));
  removeLink({ base, inode: inodeOf(base) ?? 0n });
}
