// Larger units, as flags on a sentence's words.
import { UNIT_FLAGS, type UnitFlag } from '../../text/corpus.ts';
import type { Word } from './format.ts';

/** Spacing has no fields, and belongs to the unit before it. */
export const isSpacing = ({ surface }: Word): boolean => !surface.trim();

/** Whether every word says if it starts such a unit. */
export const knowsUnits = (words: Word[], flag: UnitFlag): boolean =>
  words.some((word) => word[flag]) && words.every((word, i) => word[flag] || !i || isSpacing(word));

/** The words of each unit, or undefined unless all of them are known. */
export function unitsOf(words: Word[], flag: UnitFlag): Word[][] | undefined {
  if (!knowsUnits(words, flag)) return undefined;
  const units: Word[][] = [];
  for (const word of words) {
    const last = units.at(-1);
    // Spacing at the start of a sentence has no unit before it.
    if (!last || (word[flag] === 'B' && last.some((other) => other[flag] || !isSpacing(other))))
      units.push([word]);
    else last.push(word);
  }
  return units;
}

export const unitStarts = (words: Word[], flag: UnitFlag): number[] | undefined =>
  unitsOf(words, flag)?.map(([{ start }]) => start);

/** For a format in which a word that starts no unit continues one, so that it cannot know only some of them. */
export function dropPartialUnits(words: Word[]): void {
  for (const flag of UNIT_FLAGS) {
    if (!knowsUnits(words, flag)) for (const word of words) word[flag] = undefined;
  }
}
