// Files and folders that appear whole or not at all, whenever the process stops.
// What a user names is written through destination.ts, which decides what may be replaced.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { scratchFolder } from './scratch.ts';

/** The bytes, or a function that makes the file at the path it is given. */
export type Content = Uint8Array | string | ((partial: string) => void);

export const makerOf = (content: Content): ((partial: string) => void) =>
  typeof content === 'function' ? content : (partial) => writeFileSync(partial, content);

function moveEntries(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from)) renameSync(join(from, name), join(to, name));
}

function putInPlace(made: string, target: string, aside: string): void {
  if (statSync(made).isFile()) {
    const file = openSync(made, 'r+');
    fsyncSync(file);
    closeSync(file);
    renameSync(made, target);
  } else if (target === realpathSync('.')) {
    // Replacing the current folder would leave the user's shell in one that is gone.
    moveEntries(target, aside);
    moveEntries(made, target);
  } else {
    if (existsSync(target)) renameSync(target, aside);
    renameSync(made, target);
  }
}

/**
 * Has `make` write a file or a folder out of sight, under the same name, and then puts it in the place of whatever
 * is at `path`. If `make` writes nothing, nothing changes.
 */
export function replaceWhole<T>(path: string, make: (partial: string) => T): T {
  // A link stays a link, and what it leads to is replaced.
  const target = existsSync(path) ? realpathSync(path) : resolve(path);
  const staging = scratchFolder(dirname(target));
  try {
    const partial = join(staging.path, 'new', basename(target));
    mkdirSync(dirname(partial));
    const result = make(partial);
    if (existsSync(partial)) putInPlace(partial, target, join(staging.path, 'old'));
    return result;
  } finally {
    staging.remove();
  }
}

/** For Kireme's own files, such as preferences and checkpoints. It leaves the old file or the new one. */
export function replaceFile(path: string, content: Content): void {
  replaceWhole(path, makerOf(content));
}
