import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { logFile } from '../src/folders.ts';

const LIMIT = 1 << 20;

/** Appends to the log file, keeping one older file beside it. */
export function log(text: string): void {
  const file = logFile();
  try {
    mkdirSync(dirname(file), { recursive: true });
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LIMIT) renameSync(file, `${file}.old`);
    appendFileSync(file, `${new Date().toISOString()} ${text.trimEnd()}\n`);
  } catch {
    console.error(text);
  }
}
