import { LABEL_LIMIT } from './corpus.ts';
import type { Message } from './message.ts';

const EMPTY: Message = { en: 'There is no word.', ja: '語がありません。' };
const SPACED: Message = {
  en: 'The model always cuts at a space or a line break, so list the parts on their own.',
  ja: 'モデルは空白や改行で必ず切るため、部分ごとに登録してください。',
};
const tooLong = (longest: number): Message => ({
  en: `It is longer than ${longest} characters.`,
  ja: `${longest} 文字を超えています。`,
});

/** Why a word could never act in a dictionary, or nothing if it can. */
export function faultOfWord(word: string, longest = LABEL_LIMIT): Message | undefined {
  if (!word) return EMPTY;
  if (word.length > longest && [...word].length > longest) return tooLong(longest);
  return /[\0-\x20]/.test(word) ? SPACED : undefined;
}

/** Blanks at either end are a slip, as are the zero-width spaces of web pages. An ideographic space alone is a word in some standards. */
export const trimmedWord = (word: string): string =>
  word.replaceAll('\u200b', '').trim() || word.replace(/[^\u3000]/g, '');
