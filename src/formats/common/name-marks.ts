// A format with no place for a mark says in its file's name what a model made, as in train.model-cuts.txt.
import type { Supplied } from '../types.ts';

/** A copy may have more after it, as in "train.model-cuts (1).txt", and an upload may have lost its dots. */
const MARK = /[._]model-(cuts|fields)(?![^/]*\/)/i;
const EXTENSION = /(?<=[^/])\.[a-z][a-z\d]*$|$/i;

/** @param name A path with `/`, whose folders do not count. */
export const markInName = (name: string): Supplied | undefined =>
  MARK.exec(name)?.[1].toLowerCase() as Supplied | undefined;

/** The name with this mark and no other. */
export function withMark(name: string, supplied: Supplied | undefined): string {
  const plain = name.replace(MARK, '');
  return supplied ? plain.replace(EXTENSION, `.model-${supplied}$&`) : plain;
}
