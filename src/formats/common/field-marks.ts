// Which fields of a sentence's words are gold. A list names each field by itself if it means every word that has
// the field, and else with the words' spans: `pos,reading@0-2@5-6`.
import { FIELD_NAMES, type FieldName } from '../../text/corpus.ts';
import { countDecided, type Span } from '../../text/gaps.ts';
import type { OutputSentence, Word } from './format.ts';
import { isFilled } from './metadata.ts';

export type FieldTest<W = Span> = (word: W, field: FieldName) => boolean;

const NONE = 'none';
export const NO_GOLD_FIELDS = `kireme:gold-fields=${NONE}`;

/** @param isWritten Whether the word's line has a value for the field. */
function listFields(words: Word[], isWritten: FieldTest<Word>, isListed: FieldTest<Word>): string {
  const items = FIELD_NAMES.flatMap((field) => {
    const written = words.filter((word) => isWritten(word, field));
    const listed = written.filter((word) => isListed(word, field));
    if (!listed.length) return [];
    const spans = listed.length < written.length ? listed.map(({ start, end }) => `@${start}-${end}`) : [];
    return field + spans.join('');
  });
  return items.join();
}

/** Tells whether a list has a word's field. */
export function fieldTest(list: string): FieldTest {
  const items = list.split(',').map((item) => item.split('@'));
  const spans = new Map(items.map(([field, ...some]) => [field, new Set(some)]));
  return ({ start, end }, field) => {
    const listed = spans.get(field);
    return listed !== undefined && (!listed.size || listed.has(`${start}-${end}`));
  };
}

/**
 * The fields that are gold, if a model supplied others. It lists the gold ones so that nothing that is added to the
 * file passes for gold. A sentence with no gold cut needs none, as only a gold word can have gold fields.
 */
export function goldFieldsOf(output: OutputSentence): string | undefined {
  const { sentence, isBare } = output;
  if (isBare || (isFilled(sentence) && !countDecided(sentence.gaps ?? ''))) return undefined;
  const { words } = output;
  if (!words.some((word) => word.supplied?.length)) return undefined;
  const isKnown: FieldTest<Word> = (word, field) => word[field] !== undefined;
  return listFields(words, isKnown, (word, field) => !word.supplied?.includes(field)) || NONE;
}

/**
 * The items for a sentence's comments.
 * @param isMadeUp Whether the writer gives a value to a field that is unknown, because the format needs one.
 */
export function fieldMarksOf(output: OutputSentence, isMadeUp?: FieldTest<Word>): string[] {
  const gold = goldFieldsOf(output);
  const madeUp =
    isMadeUp &&
    listFields(output.words, (word, field) => word[field] !== undefined || isMadeUp(word, field), isMadeUp);
  return [
    ...(gold ? [`kireme:gold-fields=${gold}`] : []),
    ...(madeUp ? [`kireme:unconfirmed=${madeUp}`] : []),
  ];
}
