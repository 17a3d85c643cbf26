import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { isRunning } from '../../project/owner.ts';
import { KiremeError } from '../../text/message.ts';

/** Fails unless an export may take this place. Only an earlier export, with nothing added to it, is ever replaced. */
export function checkTarget(out: string, overwrite: boolean): void {
  if (!existsSync(out) || (statSync(out).isDirectory() && !readdirSync(out).length)) return;
  if (!isOnlyAnExport(out)) {
    throw new KiremeError({
      en: `${out} holds files that no export wrote. Choose a new or empty folder.`,
      ja: `${out} には書き出し以外のファイルがあります。新しいフォルダーか空のフォルダーを選んでください。`,
    });
  }
  if (!overwrite) {
    throw new KiremeError(
      {
        en: `${out} holds an earlier export. Choose another folder, or replace it with --overwrite.`,
        ja: `${out} には以前の書き出しがあります。別のフォルダーを選ぶか、上書きしてください。`,
      },
      'exists',
    );
  }
}

function isOnlyAnExport(out: string): boolean {
  let listed: Set<string>;
  try {
    const { files } = JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8')) as {
      files: { name: string }[];
    };
    listed = new Set(['manifest.json', '.DS_Store', ...files.map(({ name }) => name)]);
  } catch {
    return false;
  }
  return readdirSync(out, { recursive: true, withFileTypes: true }).every(
    (entry) =>
      entry.isDirectory() ||
      listed.has(relative(out, join(entry.parentPath, entry.name)).replaceAll(sep, '/')),
  );
}

/** Has `write` fill a hidden folder beside `out`, and then renames it, so that the export appears whole or not at all. */
export function writeFolder<T>(out: string, overwrite: boolean, write: (folder: string) => T): T {
  const target = resolve(out);
  checkTarget(target, overwrite);
  const parent = dirname(target);
  mkdirSync(parent, { recursive: true });
  const prefix = `.${basename(target)}.kireme-partial-`;
  for (const name of readdirSync(parent)) {
    if (name.startsWith(prefix) && !isRunning(parseInt(name.slice(prefix.length))))
      rmSync(join(parent, name), { recursive: true });
  }
  const partial = join(parent, prefix + process.pid);
  const replaced = `${partial}-old`;
  mkdirSync(partial);
  try {
    const result = write(partial);
    checkTarget(target, overwrite);
    if (existsSync(target)) renameSync(target, replaced);
    renameSync(partial, target);
    rmSync(replaced, { recursive: true, force: true });
    return result;
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}
