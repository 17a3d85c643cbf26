// Files and folders that appear whole or not at all, whenever the process stops.
import {
  closeSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  mkdtempSync,
  openSync,
  readdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { isRunning } from './processes.ts';
import { KiremeError, located, type Message } from './text/message.ts';
import { hashText } from './text/random.ts';

/** The bytes, or a function that makes the file at the path it is given. */
type Content = Uint8Array | string | ((partial: string) => void);

const NOT_A_FILE: Message = {
  en: 'This is a pipe or a device. Name a file or a folder.',
  ja: 'パイプかデバイスです。ファイルかフォルダーを指定してください。',
};
const A_PROJECT: Message = {
  en: 'This is a project, which is never replaced. Choose another name.',
  ja: 'プロジェクトは置き換えられません。別の名前にしてください。',
};

/** A pid means something only on its own machine, and the folder may be shared. */
const stagingPrefix = () => `.kireme-partial-${hashText(hostname()).toString(36)}-`;

/** Makes a hidden folder to write in, and removes those of processes that died. */
function stagingIn(parent: string): string {
  const prefix = stagingPrefix();
  mkdirSync(parent, { recursive: true });
  for (const name of readdirSync(parent)) {
    if (name.startsWith(prefix) && !isRunning(parseInt(name.slice(prefix.length))))
      rmSync(join(parent, name), { recursive: true, force: true });
  }
  return mkdtempSync(join(parent, `${prefix}${process.pid}-`));
}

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
  const old = statSync(path, { throwIfNoEntry: false });
  if (old && !old.isFile() && !old.isDirectory()) throw new KiremeError(located(path, NOT_A_FILE));
  if (old?.isFile() && path.endsWith('.kireme')) throw new KiremeError(located(path, A_PROJECT));
  // A link stays a link, and what it leads to is replaced.
  const target = old ? realpathSync(path) : resolve(path);
  const staging = stagingIn(dirname(target));
  try {
    const partial = join(staging, 'new', basename(target));
    mkdirSync(dirname(partial));
    const result = make(partial);
    if (existsSync(partial)) putInPlace(partial, target, join(staging, 'old'));
    return result;
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

/** Leaves the old file or the new one, even if the machine stops. */
export function replaceFile(path: string, content: Content): void {
  replaceWhole(path, typeof content === 'function' ? content : (partial) => writeFileSync(partial, content));
}

export function refuseIfTaken(path: string): void {
  if (!existsSync(path)) return;
  throw new KiremeError({
    en: `${path} already exists. Choose another name.`,
    ja: `${path} はすでにあります。別の名前にしてください。`,
  });
}

/** As `replaceFile`, but never over another file. */
export function createFile(path: string, content: Content): void {
  refuseIfTaken(path);
  replaceFile(path, content);
}
