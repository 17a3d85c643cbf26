// Reads a write-ahead log: https://www.sqlite.org/fileformat.html#the_write_ahead_log
// SQLite takes no lock on that file, so unlike the project it may be opened and closed freely.
import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type Database from 'better-sqlite3';

const HEADER = 32;
const FRAME_HEADER = 24;
const MAGIC = 0x377f0682;

/** Frames in the log, and how many of them are in the file too. */
export interface Frames {
  log: number;
  checkpointed: number;
}

/** NOOP only counts. PASSIVE moves into the file as many frames as readers allow. */
export const checkpointFrames = (db: Database.Database, mode: 'NOOP' | 'PASSIVE'): Frames =>
  (db.pragma(`wal_checkpoint(${mode})`) as Frames[])[0];

export function withFile<T>(path: string, flags: string, work: (file: number) => T): T {
  const file = openSync(path, flags);
  try {
    return work(file);
  } finally {
    closeSync(file);
  }
}

export function readAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(file, bytes, 0, length, position));
}

/** It grows by one whenever the log starts over. An empty log has none. */
export function saltOf(wal: string): number | undefined {
  const header = withFile(wal, 'r', (file) => readAt(file, 0, HEADER));
  return header.length === HEADER && (header.readUInt32BE() & ~1) === MAGIC
    ? header.readUInt32BE(16)
    : undefined;
}

/** Writes to `target` the pages that a checkpoint has just written to the project: the latest frame of each, if it got so far. */
export function repeatCheckpoint(wal: number, target: number, before: Frames, after: Frames): void {
  const pageSize = readAt(wal, 8, 4).readUInt32BE();
  const offsetOf = (frame: number) => HEADER + (frame - 1) * (FRAME_HEADER + pageSize);
  const pageCount = readAt(wal, offsetOf(after.log) + 4, 4).readUInt32BE();
  const seen = new Set<number>();
  for (let frame = after.log; frame > before.checkpointed; frame--) {
    const page = readAt(wal, offsetOf(frame), 4).readUInt32BE();
    if (!seen.has(page) && frame <= after.checkpointed && page <= pageCount) {
      const bytes = readAt(wal, offsetOf(frame) + FRAME_HEADER, pageSize);
      if (writeSync(target, bytes, 0, pageSize, (page - 1) * pageSize) < pageSize)
        throw new Error('A page was written in part.');
    }
    seen.add(page);
  }
}
