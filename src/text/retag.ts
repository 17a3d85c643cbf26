import type { WordAttributes } from './corpus.ts';

type Fields = Partial<WordAttributes>;

const CONJUGATION = ['conjugationType', 'conjugationForm'] as const;

const classOf = (pos?: string) => pos?.split('-')[0];

/**
 * A change of part of speech, with what it makes untrue emptied. A conjugation belongs to the word's class, and
 * so does the lemma that was derived by it: 動き as a noun is no form of 動く.
 */
export function retagged<Change extends Fields>(word: Fields | undefined, change: Change): Change {
  if (!change.pos || !word?.pos || classOf(change.pos) === classOf(word.pos)) return change;
  if (!CONJUGATION.some((field) => word[field])) return change;
  const untrue = (['lemma', ...CONJUGATION] as const).filter((field) => word[field]);
  return { ...Object.fromEntries(untrue.map((field) => [field, ''])), ...change };
}

/**
 * The same for a word on whose part of speech people differ. Its conjugation and lemma may be one person's alone,
 * and are then true only of the class that this person gave.
 */
export function retaggedInDispute<Change extends WordAttributes>(
  word: Fields | undefined,
  answers: readonly WordAttributes[],
  change: Change,
): Change {
  const source = answers.findLast(
    (answer) =>
      answer.start === change.start &&
      answer.end === change.end &&
      answer.pos &&
      CONJUGATION.some((field) => answer[field] && answer[field] === word?.[field]),
  );
  const lemma = source?.lemma === word?.lemma ? word?.lemma : undefined;
  return retagged(source ? { ...word, pos: source.pos, lemma } : word, change);
}
