import type { Standard } from './corpus.ts';

const shifted = (text: string, kana: RegExp, by: number) =>
  text.replace(kana, (letter) => String.fromCharCode(letter.charCodeAt(0) + by));

/** JUMAN writes readings in hiragana, and UniDic in katakana. */
export function readingIn(standard: Standard, reading: string): string {
  if (standard === 'juman') return shifted(reading, /[ァ-ヶ]/g, -0x60);
  return standard === 'unidic' ? shifted(reading, /[ぁ-ゖ]/g, 0x60) : reading;
}
