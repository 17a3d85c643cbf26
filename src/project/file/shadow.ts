// `cp OTHER NAME.kireme` writes into the open file, which no second name can save. So whoever holds it for long keeps a
// shadow, `NAME.kireme-shadow`: the same bytes as the file, to which each checkpoint is repeated. With the log it
// is the whole project. `NAME.kireme-stamp` says how Kireme last left the file, and is absent while a checkpoint
// changes it.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  ftruncateSync,
  readFileSync,
  rmSync,
  statfsSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import type Database from 'better-sqlite3';
import { attempt } from '../../attempt.ts';
import { isBeforeBoot } from '../../processes.ts';
import { checkpointFrames, type Frames, repeatCheckpoint, saltOf, withFile } from './wal.ts';

interface Stamp {
  inode: string;
  /** The file's size and time. */
  version: string;
  /** The salts that the log can have, unless another program has made a checkpoint. */
  salts: number[];
  at: number;
}

export const shadowOf = (base: string): string => `${base}-shadow`;
const stampOf = (base: string) => `${base}-stamp`;
const readStamp = (base: string) =>
  existsSync(stampOf(base)) ? attempt(() => readFileSync(stampOf(base), 'utf8')) : undefined;

function look(base: string) {
  const { ino, size, mtimeNs } = statSync(base, { bigint: true });
  return { inode: String(ino), size: Number(size), version: `${size} ${mtimeNs}` };
}

function writeStamp(base: string, { inode, version }: ReturnType<typeof look>, frames: Frames): void {
  const salt = saltOf(`${base}-wal`);
  if (salt === undefined || !existsSync(shadowOf(base))) return dropShadow(base);
  const salts = frames.checkpointed === frames.log ? [salt, (salt + 1) >>> 0] : [salt];
  writeFileSync(stampOf(base), JSON.stringify({ inode, version, salts, at: Date.now() } satisfies Stamp));
}

export function dropShadow(base: string): void {
  for (const path of [stampOf(base), shadowOf(base)]) rmSync(path, { force: true });
}

const COPY = 'fs.copyFileSync(file, shadow, fs.constants.COPYFILE_FICLONE)';
const COMPARE = `const [a, b] = [file, shadow].map((path) => [fs.openSync(path), Buffer.alloc(1 << 20)]);
while (fs.readSync(...a) + fs.readSync(...b) && a[1].equals(b[1]));
process.stdout.write(String(a[1].equals(b[1])))`;

/** Another process has to read the file, since closing it would drop this one's locks. */
function runApart(script: string, base: string): string {
  const program = `const fs = require('node:fs'), [, file, shadow] = process.argv; ${script}`;
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--input-type=commonjs', '-e', program, base, shadowOf(base)],
    { encoding: 'utf8', windowsHide: true },
  );
  if (status !== 0) throw new Error(`${shadowOf(base)}: ${stderr}`);
  return stdout;
}

/** The last change that proved to be of the file's time alone, as `touch` makes. */
let harmless = '';

/** Whether there is a shadow to rely on, and if so whether another program has written into the file. */
export function shadowState(base: string): 'none' | 'intact' | 'overwritten' {
  const text = readStamp(base);
  if (!text) return 'none';
  const stamp = attempt(() => JSON.parse(text) as Stamp);
  const [now, shadow] = [base, shadowOf(base)].map((path) => attempt(() => look(path)));
  // The shadow is never synced, so it does not outlast a power cut.
  if (!stamp || !now || !shadow || now.inode !== stamp.inode || isBeforeBoot(stamp.at)) return 'none';
  if (now.version === stamp.version || text + now.version === harmless) return 'intact';
  if (!stamp.salts.includes(attempt(() => saltOf(`${base}-wal`)) ?? -1)) return 'none';
  const same = now.size === shadow.size && runApart(COMPARE, base) === 'true';
  // A checkpoint may have begun meanwhile.
  if (readStamp(base) !== text) return 'none';
  if (same) harmless = text + now.version;
  return same ? 'intact' : 'overwritten';
}

/** A shadow must not be what fills the disk. */
export function hasRoomForShadow(base: string): boolean {
  const { bavail, bsize } = statfsSync(base);
  return bavail * bsize > 2 * look(base).size;
}

/** Another connection must hold the write lock, and the log must not be empty. */
export function makeShadow(db: Database.Database, base: string): void {
  dropShadow(base);
  try {
    const before = look(base);
    runApart(COPY, base);
    if (look(base).version !== before.version) return dropShadow(base);
    writeStamp(base, before, checkpointFrames(db, 'NOOP'));
  } catch (error) {
    dropShadow(base);
    throw error;
  }
}

/** Moves the log's pages into the file and its shadow, unless the file is another's by now. Another connection must hold the write lock. */
export function checkpointWithShadow(db: Database.Database, base: string): void {
  const [stamp, seen, state] = [readStamp(base), look(base), shadowState(base)];
  if (state === 'overwritten') return;
  if (state === 'none') {
    dropShadow(base);
    return void checkpointFrames(db, 'PASSIVE');
  }
  const before = checkpointFrames(db, 'NOOP');
  rmSync(stampOf(base));
  if (look(base).version !== seen.version) return writeFileSync(stampOf(base), stamp!);
  try {
    const after = checkpointFrames(db, 'PASSIVE');
    const now = look(base);
    if (after.checkpointed > before.checkpointed)
      withFile(shadowOf(base), 'r+', (shadow) => {
        withFile(`${base}-wal`, 'r', (wal) => repeatCheckpoint(wal, shadow, before, after));
        ftruncateSync(shadow, now.size);
      });
    writeStamp(base, now, after);
  } catch (error) {
    dropShadow(base);
    throw error;
  }
}
