// The one rule for every file and folder that a user has Kireme write, on screen or by command:
// it appears whole or not at all, missing folders are made, and nothing is replaced unless the user said so.
// Even then a project, an input, a device or a folder of other files is left alone.
import { accessSync, constants, existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
import { holdsProject, isInUse } from './project-files.ts';
import { KiremeError, located, type Message } from './text/message.ts';
import { type Content, makerOf, replaceWhole } from './whole-file.ts';

export interface Destination {
  out: string;
  /** The user has agreed to replace what is at `out`. */
  overwrite?: boolean;
}

/** What is being written, where that is more than a plain file. */
export interface OutputKind {
  /** For a folder: whether one that is there holds an earlier output and nothing else. */
  isEarlierOutput?: (folder: string) => boolean;
  /** Paths that it is made from. */
  inputs?: readonly string[];
  /** A copy of a project, which alone may replace a project that is closed. */
  project?: boolean;
}

const NOT_A_FILE: Message = {
  en: 'This is a pipe or a device. Name a file or a folder.',
  ja: 'パイプかデバイスです。ファイルかフォルダーを指定してください。',
};
const A_FOLDER: Message = {
  en: 'This is a folder. Name a file.',
  ja: 'これはフォルダーです。ファイルを指定してください。',
};
const A_PROJECT: Message = {
  en: 'This is a project, so it is not replaced. Choose another name.',
  ja: 'プロジェクトのため、置き換えません。別の名前にしてください。',
};
const AN_OPEN_PROJECT: Message = {
  en: 'This is a project that is open, so it is not replaced. Choose another name.',
  ja: '開いているプロジェクトのため、置き換えません。別の名前にしてください。',
};
const AN_INPUT: Message = {
  en: 'This is, or holds, the input, so it is not replaced. Choose another name.',
  ja: '入力そのものか、入力を含むフォルダーのため、置き換えません。別の名前にしてください。',
};
const OTHER_FILES: Message = {
  en: 'This holds something other than an earlier output, so it is not replaced. Choose a new or empty folder.',
  ja: '以前の出力以外のものがあるため、置き換えません。新しいフォルダーか空のフォルダーを選んでください。',
};

const existsError = (path: string) =>
  new KiremeError(
    {
      en: `${path} already exists. Choose another name, or replace it.`,
      ja: `${path} はすでにあります。別の名前にするか、置き換えてください。`,
      cli: `${path} already exists. Choose another name, or replace it with --overwrite.`,
    },
    'exists',
  );

function holdsAny(out: string, inputs: readonly string[]): boolean {
  const real = realpathSync(out) + sep;
  return inputs.some((input) => existsSync(input) && (realpathSync(input) + sep).startsWith(real));
}

/** Why even `overwrite` does not replace what is at `out`. */
function reasonToKeep(
  out: string,
  { isEarlierOutput, inputs = [], project }: OutputKind,
): Message | undefined {
  const stats = statSync(out);
  if (!stats.isFile() && !stats.isDirectory()) return NOT_A_FILE;
  if (holdsAny(out, inputs)) return AN_INPUT;
  if (isEarlierOutput) return stats.isDirectory() && isEarlierOutput(out) ? undefined : OTHER_FILES;
  if (stats.isDirectory()) return A_FOLDER;
  const real = realpathSync(out);
  if (isInUse(real)) return AN_OPEN_PROJECT;
  return holdsProject(real) && !(project && /\.kireme$/i.test(real)) ? A_PROJECT : undefined;
}

/** An empty file or folder, as `mktemp` makes, holds nothing to lose. */
function isBlank(out: string, { isEarlierOutput }: OutputKind): boolean {
  const stats = statSync(out);
  return isEarlierOutput ? stats.isDirectory() && !readdirSync(out).length : stats.isFile() && !stats.size;
}

function checkFolderAbove(path: string): void {
  let folder = dirname(resolve(path));
  while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
  // The separator makes this fail for a file.
  accessSync(folder + sep, constants.W_OK);
}

/** Fails if the rule forbids this place, with the code `exists` if `overwrite` would allow it. Call it before long work. */
export function checkDestination({ out, overwrite }: Destination, kind: OutputKind = {}): void {
  if (!existsSync(out)) return checkFolderAbove(out);
  if (isBlank(out, kind) && !isInUse(out.replace(/-(shm|wal)$/, ''))) return;
  const reason = reasonToKeep(out, kind);
  if (reason) throw new KiremeError(located(out, reason));
  if (!overwrite) throw existsError(out);
}

/** Has `make` write a file or a folder at a hidden path, and then puts that at the destination. */
export function makeAt<T>(destination: Destination, make: (partial: string) => T, kind?: OutputKind): T {
  checkDestination(destination, kind);
  return replaceWhole(destination.out, (partial) => {
    const result = make(partial);
    // Something may have appeared there meanwhile.
    checkDestination(destination, kind);
    return result;
  });
}

export const saveFile = (destination: Destination, content: Content, kind?: OutputKind): void =>
  makeAt(destination, makerOf(content), kind);

/** `NAME.kireme`, or if that is taken `NAME-2.kireme`, and so on. */
export function freePath(stem: string, extension: string): string {
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy > 1 ? `-${copy}` : ''}${extension}`;
    if (!existsSync(path) && !isInUse(path)) return path;
  }
}
