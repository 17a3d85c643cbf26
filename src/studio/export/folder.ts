import { mkdirSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type Destination, makeAt } from '../../destination.ts';
import { exportedSize, MANIFEST, readManifest } from '../../formats/recognition/manifest.ts';

/** Only an earlier export, with nothing added to it, is ever replaced. */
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

/** Has `write` fill a hidden folder, which then takes its place. */
export const writeFolder = <T>(destination: Destination, write: (folder: string) => T): T =>
  makeAt(destination, (partial) => (mkdirSync(partial), write(partial)), { isEarlierOutput: isOnlyAnExport });
