// Which of a word's fields still wait for a person. The editor and the queues share these rules.
import { FIELD_GROUPS, type FieldName, type Standard, type WordAttributes } from './corpus.ts';
import { type Segmented, slicer, type Span, spansOf } from './gaps.ts';

export type Fields = Omit<WordAttributes, keyof Span>;

/** The fields of a word's row, as against its place in the larger units. */
export const ROW_FIELDS: readonly FieldName[] = [...FIELD_GROUPS.tags, ...FIELD_GROUPS.readings];

/** The parts of speech that conjugate, in JUMAN's tag set and in UniDic's. */
export const CONJUGATING = /^(動詞|形容詞|判定詞|助動詞|接尾辞-(動詞|形容詞))/;
const SPOKEN = /\p{L}/u;

/** Whether a word must have a field, so that it is a blank if it has none. A noun needs no conjugation. */
export function needsField(standard: Standard, text: string, word: Fields, field: FieldName): boolean {
  switch (field) {
    case 'conjugationType':
    case 'conjugationForm':
      return standard !== 'custom' && CONJUGATING.test(word.pos ?? '');
    case 'longUnitPos':
      return word.longUnit === 'B';
    case 'reading':
    case 'lemmaReading':
    case 'pronunciation':
    case 'origin':
      return SPOKEN.test(text);
    default:
      return !!text.trim();
  }
}

const JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;

/** Whether a person may empty a field for good. Any other that a word needs was emptied by a change to its tag. */
const mayBeNone = (text: string, field: FieldName): boolean =>
  field === 'lemmaReading' ? !JAPANESE.test(text) : ['reading', 'pronunciation', 'origin'].includes(field);

/** Whether a field has no decision that stands. `word` holds what is decided. */
export const isUndecided = (standard: Standard, text: string, word: Fields, field: FieldName): boolean =>
  word[field] === undefined ||
  (!word[field] && !mayBeNone(text, field) && needsField(standard, text, word, field));

/** What UniDic's part of speech says of fields that a model may leave blank. `next` is the word after it. */
export function impliedFields({ pos, conjugationType, longUnit }: Fields, next?: Fields): Fields {
  const implied: Fields = {};
  if (pos?.startsWith('名詞-固有名詞-')) implied.origin = '固';
  if (pos && !conjugationType && longUnit === 'B' && next?.longUnit !== 'I') implied.longUnitPos = pos;
  return implied;
}

/** Those of `fields` that a word has a value for. */
export const pickFields = (word: Fields | undefined, fields: readonly FieldName[]): Fields =>
  Object.fromEntries(fields.flatMap((field) => (word?.[field] ? [[field, word[field]]] : [])));

/** Whether two rows are alike in every field that both have a value for. */
export const agree = (a: Fields, b: Fields): boolean =>
  ROW_FIELDS.every((field) => !a[field] || !b[field] || a[field] === b[field]);

export const isAt =
  ({ start, end }: Span) =>
  (other: Span): boolean =>
    other.start === start && other.end === end;

/** Gives a function that finds, among words, the one with exactly a span. */
export function finderOf<Word extends Span>(words: readonly Word[]): (span: Span) => Word | undefined {
  const bySpan = new Map(words.map((word) => [`${word.start} ${word.end}`, word]));
  return ({ start, end }) => bySpan.get(`${start} ${end}`);
}

/** Whether a word of a sentence still lacks a decision on one of `fields` that it needs. */
export function hasOpenField(
  standard: Standard,
  { text, gaps }: Segmented,
  decided: readonly WordAttributes[],
  fields: readonly FieldName[],
): boolean {
  if (!fields.length) return false;
  const [slice, decidedAt] = [slicer(text), finderOf(decided)];
  return spansOf(gaps).some((span) => {
    const [spelling, word = {}] = [slice(span), decidedAt(span)];
    return fields.some(
      (field) => needsField(standard, spelling, word, field) && isUndecided(standard, spelling, word, field),
    );
  });
}
