import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/**
 * Leaves the old file or the new one, whenever the process or the machine stops.
 * @param content The bytes, or a function that makes the file at the path it is given.
 */
export function replaceFile(path: string, content: Uint8Array | string | ((partial: string) => void)): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = `${path}.partial-${process.pid}`;
  try {
    if (typeof content === 'function') content(partial);
    else writeFileSync(partial, content);
    const file = openSync(partial, 'r+');
    fsyncSync(file);
    closeSync(file);
    renameSync(partial, path);
  } finally {
    rmSync(partial, { force: true });
  }
}
