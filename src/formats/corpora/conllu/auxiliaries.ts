// The lemmas that UD allows a Japanese auxiliary, as in udtools 0.2.9. Its validator also lets an unknown one pass.
import type { CorpusSentence } from '../../types.ts';
import type { Word } from '../../common/format.ts';
import { isAt } from '../../../text/open-fields.ts';

const lemmasIn = (...lines: string[]) => new Set(['_', ...lines.flatMap((line) => line.split(' '))]);

export const COPULAS = lemmasIn(
  'じゃ じゃない ずら だ である です でない ではありません ではない でもある なり にすぎない',
  'に過ぎない に違いない のだ のである のです のではない や',
);

export const AUXILIARIES = lemmasIn(
  ...COPULAS,
  'う かもしれない かもしれません がましい き けり ことがある ことができない ことができる',
  'こととなる ことにする ことになる ことはない こともある こともない ごとし さす させる',
  'ざるを得ない しかない しめる じ す ず ずにはいられない せる そう た たい たがる たげる',
  'たらいい たり たる ちまう ちゃう ちゃる つう つつある てある ていく ていただく ている ておく',
  'ておる てく てくださる てくる てくれる てしまう てたまらない てならない てはいけない',
  'てはならない てほしい てみる てもいい てもらう てやる てらっしゃる てる て仕方がない',
  'て仕様がない できる とく とらす とる ない ないではいられない なくてはならない なければならない',
  'なんだ にほかならない ぬ ねばならない はる ばいい へん べし まい まじ ます までもない みたい',
  'む やがる やす よう ようだ よらす よる らし らしい らる られる り れる わけにはいかない',
  '下さる 出来る 易い 様 欲しい 為さる 為る 無い 臭い 致す 良い 辛い 難い 頂く',
);

/**
 * An imported AUX was given with the imported lemma. It does not outlast a person's change to one that UD does not
 * list, and a model's guess of such a lemma gives way to it.
 */
export function dropStaleAuxiliaries(words: Word[], { original, attributes = [] }: CorpusSentence): void {
  for (const word of original?.format === 'conllu' ? words : []) {
    if (word.upos !== 'AUX' || !word.edited?.includes('lemma') || AUXILIARIES.has(word.lemma ?? '_'))
      continue;
    if (word.supplied?.includes('upos')) continue;
    if (word.supplied?.includes('lemma')) word.lemma = undefined;
    else if (!attributes.some((stated) => stated.upos && isAt(word)(stated)))
      Object.assign(word, { upos: undefined, edited: [...word.edited, 'upos'] });
  }
}
