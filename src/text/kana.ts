import type { FieldName, Standard } from './corpus.ts';

const shifted = (text: string, kana: RegExp, by: number) =>
  text.replace(kana, (letter) => String.fromCharCode(letter.charCodeAt(0) + by));

/** JUMAN writes readings in hiragana, and UniDic in katakana. */
export function readingIn(standard: Standard, reading: string): string {
  if (standard === 'juman') return shifted(reading, /[ァ-ヶ]/g, -0x60);
  return standard === 'unidic' ? shifted(reading, /[ぁ-ゖ]/g, 0x60) : reading;
}

export const KANA_FIELDS: readonly FieldName[] = ['reading', 'lemmaReading', 'pronunciation'];

/** A value that was typed, in the kana of the word standard if it is a reading of any kind. */
export const typedValue = (standard: Standard, field: FieldName, value: string): string =>
  KANA_FIELDS.includes(field) ? readingIn(standard, value) : value;
