import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { exportedSize, MANIFEST, readManifest } from '../../formats/recognition/manifest.ts';
import { KiremeError } from '../../text/message.ts';
import { replaceWhole } from '../../whole-file.ts';

/** Fails unless an export may take this place. Only an earlier export, with nothing added to it, is ever replaced. */
function checkTarget(out: string, overwrite: boolean): void {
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
  const manifest = readManifest(out);
  if (!manifest) return false;
  return readdirSync(out, { recursive: true, withFileTypes: true }).every(
    (entry) =>
      entry.isDirectory() ||
      entry.name === '.DS_Store' ||
      relative(out, join(entry.parentPath, entry.name)) === MANIFEST ||
      exportedSize(manifest, join(entry.parentPath, entry.name)) !== undefined,
  );
}

/** Has `write` fill a hidden folder, which then becomes `out`. */
export function writeFolder<T>(out: string, overwrite: boolean, write: (folder: string) => T): T {
  checkTarget(out, overwrite);
  return replaceWhole(out, (partial) => {
    mkdirSync(partial);
    const result = write(partial);
    checkTarget(out, overwrite);
    return result;
  });
}
