import type { FieldName, WordAttributes } from './corpus.ts';
import { WITH_POS } from './gold-fields.ts';
import { CONJUGATING } from './open-fields.ts';

type Fields = Partial<WordAttributes>;

export const CONJUGATION = ['conjugationType', 'conjugationForm'] as const;

/** Suffixes that conjugate as verbs or as adjectives are classes of their own. */
const classOf = (pos: string) => CONJUGATING.exec(pos)?.[0] ?? pos.split('-')[0];

/**
 * What a change of part of speech makes untrue. A conjugation belongs to the word's class, and so does the lemma that
 * was derived by it: 動き as a noun is no form of 動く, and as a verb its lemma is not 動き.
 */
function untrueAfter({ pos }: Fields, word: Fields): FieldName[] {
  if (!pos || !word.pos || pos === word.pos) return [];
  const conjugates = CONJUGATION.some((field) => word[field]) || CONJUGATING.test(pos);
  return conjugates && classOf(pos) !== classOf(word.pos) ? WITH_POS : ['upos'];
}

/** Larger units nest: a bunsetsu starts only where a base phrase and a long unit do. */
function nesting(change: Fields, word: Fields): Fields {
  const implied: Fields = {};
  for (const inner of ['basePhrase', 'longUnit'] as const) {
    if (change.bunsetsu === 'B' && word[inner] === 'I') implied[inner] = 'B';
    if (change[inner] === 'I' && word.bunsetsu === 'B') implied.bunsetsu = 'I';
  }
  if (change.longUnit === 'I' && word.longUnitPos) implied.longUnitPos = '';
  return implied;
}

/** A change to a word's fields, with what it makes untrue emptied, and with the units that it implies. */
export function retagged<Change extends Fields>(before: Fields | undefined, change: Change): Change {
  const word = before ?? {};
  const untrue = untrueAfter(change, word).filter((field) => word[field]);
  return { ...Object.fromEntries(untrue.map((field) => [field, ''])), ...nesting(change, word), ...change };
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
  if (!source) return retagged(word, change);
  const others = source.lemma !== word?.lemma && { lemma: undefined, lemmaReading: undefined };
  return retagged({ ...word, pos: source.pos, ...others }, change);
}
