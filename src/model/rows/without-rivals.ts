import type { WordAttributes } from '../../text/corpus.ts';
import type { AnalysedWord, TaggedWord } from '../types.ts';

/** The words of a tagger that gives one row and no doubt. */
export function withoutRivals(words: TaggedWord[], known: readonly WordAttributes[] = []): AnalysedWord[] {
  const byStart = new Map(known.map((word) => [word.start, word]));
  return words.map((word) => {
    const given = byStart.get(word.start);
    const { text, start, end, ...fields } = given?.end === word.end ? { ...word, ...given } : word;
    const margins = { pos: Infinity, conjugationType: Infinity, conjugationForm: Infinity };
    return { text, start, end, ...fields, candidates: [{ ...fields, cost: 0 }], margins };
  });
}
