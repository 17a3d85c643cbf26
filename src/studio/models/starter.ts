import { existsSync, readFileSync } from 'node:fs';
import { packagePath } from '../../package.ts';
import type { Standard } from '../../text/corpus.ts';

/** The model file that ships for a word standard, if one does. */
export function starterFor(standard: Standard): Uint8Array | null {
  const path = packagePath('models', `${standard}.kmodel`);
  return existsSync(path) ? readFileSync(path) : null;
}
