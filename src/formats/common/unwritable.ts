// What writers say of the things that a format cannot hold.
import { joined, KiremeError, type Message } from '../../text/message.ts';
import type { CorpusSentence } from '../types.ts';
import { quoted } from './format.ts';

/** The error for a sentence that a format cannot hold truthfully. */
export function refusal({ id, text }: CorpusSentence, cause: Message): KiremeError {
  const name = id === undefined ? quoted(text) : `${id} (${quoted(text)})`;
  return new KiremeError(joined({ en: 'Sentence ', ja: '文 ' }, name, ': ', cause), 'unwritable');
}

export function characterName(character: string): string {
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return /[\p{Cc}\p{Cs}]/u.test(character) ? `U+${code}` : `${character} (U+${code})`;
}

export const unspellable = (what: string): Message => ({
  en: `This format cannot spell ${what}. Choose jsonl, which holds any text.`,
  ja: `この形式では ${what} を書き表せません。どんなテキストも保持できる jsonl を選んでください。`,
});

export const ONLY_SPACING: Message = {
  en: 'Sentences of nothing but spacing are left out.',
  ja: '空白だけの文は書き出されません。',
};

export const UNSPELLABLE_ATTRIBUTE: Message = {
  en: 'Readings, lemmas and tags with a character that the format reserves are left out.',
  ja: 'この形式の区切り文字を含む読み・原形・品詞は書き出されません。',
};
