// What stays true of a sentence's imported larger units once its words or their flags are corrected.
import { UNIT_FLAGS, type WordAttributes } from '../../text/corpus.ts';
import type { Word } from '../common/format.ts';

type Imported = WordAttributes & Pick<Word, 'supplied'>;

/** A word that was cut anew starts a unit if an imported word did at the same place. */
export function carryUnits(words: Word[], imported: Imported[]): void {
  let at = 0;
  for (const word of words) {
    while (at < imported.length && imported[at].end <= word.start) at++;
    const old = imported.at(at);
    if (!old || old.start > word.start || (old.start === word.start && old.end === word.end)) continue;
    for (const flag of UNIT_FLAGS) {
      if (old[flag] && !old.supplied?.includes(flag)) word[flag] = old.start === word.start ? old[flag] : 'I';
    }
    if (old.start === word.start && !old.supplied?.includes('longUnitPos'))
      word.longUnitPos = old.longUnitPos;
  }
}

/** Where each long unit ends, by its start. */
function longUnitEnds(words: WordAttributes[]): Map<number, number> {
  const ends = new Map<number, number>();
  let first = 0;
  for (const { start, end, longUnit } of words) {
    if (longUnit === 'B') first = start;
    if (longUnit) ends.set(first, end);
  }
  return ends;
}

/** An imported part of speech is that of a long unit only while the unit covers the same text. */
export function dropStaleUnitTags(words: Word[], imported: Imported[], stated: WordAttributes[]): void {
  if (!imported.some(({ longUnitPos }) => longUnitPos)) return;
  const [before, after] = [longUnitEnds(imported), longUnitEnds(words)];
  const restated = new Set(stated.filter(({ longUnitPos }) => longUnitPos).map(({ start }) => start));
  for (const word of words) {
    if (!word.longUnitPos || restated.has(word.start) || before.get(word.start) === after.get(word.start))
      continue;
    word.longUnitPos = undefined;
    word.edited = [...(word.edited ?? []), 'longUnitPos'];
  }
}
