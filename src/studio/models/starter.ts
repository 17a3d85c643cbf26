import { existsSync, readFileSync, statSync } from 'node:fs';
import { packagePath } from '../../package.ts';
import type { Standard } from '../../text/corpus.ts';

const pathOf = (standard: Standard) => packagePath('models', `${standard}.kmodel`);

/** The model file that ships for a word standard, if one does. */
export const starterFor = (standard: Standard): Uint8Array | null =>
  existsSync(pathOf(standard)) ? readFileSync(pathOf(standard)) : null;

/** Tells one release's starter from another's without reading it, by its length. Zero where there is none. */
export const starterVersion = (standard: Standard): number =>
  statSync(pathOf(standard), { throwIfNoEntry: false })?.size ?? 0;
