import type { WordAttributes } from './corpus.ts';

type Fields = Partial<WordAttributes>;

const classOf = (pos?: string) => pos?.split('-')[0];

/**
 * A change of part of speech, with what it makes untrue emptied. A conjugation belongs to the word's class, and
 * so does the lemma that was derived by it: 動き as a noun is no form of 動く.
 */
export function retagged<Change extends Fields>(word: Fields | undefined, change: Change): Change {
  if (!change.pos || !word?.pos || classOf(change.pos) === classOf(word.pos)) return change;
  if (!word.conjugationType && !word.conjugationForm) return change;
  const untrue = (['lemma', 'conjugationType', 'conjugationForm'] as const).filter((field) => word[field]);
  return { ...Object.fromEntries(untrue.map((field) => [field, ''])), ...change };
}
