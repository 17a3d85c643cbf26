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
import { sleep } from './processes.ts';
import { scratchFolder } from './scratch.ts';

/** The bytes, or a function that makes the file at the path it is given. */
export type Content = Uint8Array | string | ((partial: string) => void);

export const makerOf = (content: Content): ((partial: string) => void) =>
  typeof content === 'function' ? content : (partial) => writeFileSync(partial, content);

type Move = [from: string, to: string];

const RETRIES = 10;

/** On Windows nothing moves while a file in it is open, and virus scanners open each new file for a moment. */
function move(from: string, to: string): void {
  for (let tried = 1; ; tried++) {
    try {
      return renameSync(from, to);
    } catch (error) {
      const isHeld = ['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '');
      if (process.platform !== 'win32' || !isHeld || tried > RETRIES) throw error;
      sleep(50 * tried);
    }
  }
}

/** Makes all the moves or none: the earlier output is among them, and would be deleted where it was set aside. */
function moveAll(moves: Move[]): void {
  const done: Move[] = [];
  try {
    for (const [from, to] of moves) {
      move(from, to);
      done.push([from, to]);
    }
  } catch (error) {
    for (const [from, to] of done.reverse()) move(to, from);
    throw error;
  }
}

const entryMoves = (from: string, to: string) =>
  readdirSync(from).map((name): Move => [join(from, name), join(to, name)]);

function putInPlace(made: string, target: string, aside: string): void {
  if (statSync(made).isFile()) {
    const file = openSync(made, 'r+');
    fsyncSync(file);
    closeSync(file);
    move(made, target);
  } else if (target === realpathSync('.')) {
    // Replacing the current folder would leave the user's shell in one that is gone.
    mkdirSync(aside);
    moveAll([...entryMoves(target, aside), ...entryMoves(made, target)]);
  } else {
    const earlier: Move[] = existsSync(target) ? [[target, aside]] : [];
    moveAll([...earlier, [made, target]]);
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
