import type { FieldName } from '../../../src/text/corpus.ts';

/** The key of each field, in the order that the fields stand in. No standard has both base phrases and long units. */
export const FIELD_KEYS: Record<FieldName, string> = {
  bunsetsu: '.',
  basePhrase: ',',
  longUnit: ',',
  reading: 'r',
  pronunciation: 'Shift+r',
  lemma: 'o',
  lemmaReading: 'Shift+o',
  pos: 'p',
  conjugationType: 't',
  conjugationForm: 'y',
  origin: 'Shift+t',
  upos: 'Shift+p',
  longUnitPos: 'Shift+y',
};

export const inScreenOrder = (fields: readonly FieldName[]): FieldName[] =>
  (Object.keys(FIELD_KEYS) as FieldName[]).filter((field) => fields.includes(field));

/** The fields that are typed. The others come from lists. */
export const TYPED: readonly FieldName[] = ['reading', 'pronunciation', 'lemma', 'lemmaReading'];

/** The keys that choose among options or words, the home row first. */
export const PICK_KEYS = [...'asdfghjklqwertyuiopzxcvbnm123456789'];

/** 名詞-普通名詞 needs no 名詞 in front. */
function shortTag(tag: string): string {
  const [first, second = '', ...rest] = tag.split('-');
  return first && (second.includes(first) || second.length > 6) ? [second, ...rest].join('-') : tag;
}

export const spellField = (field: FieldName, value = ''): string =>
  field === 'pos' || field === 'longUnitPos' ? shortTag(value) : value;
