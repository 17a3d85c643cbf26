// Universal Dependencies' parts of speech for the tags of JUMAN and UniDic.
// It follows UD Japanese (https://universaldependencies.org/ja/) as far as a word's own tag can.

export const UPOS_TAGS =
  'ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X'.split(' ');

/** By the first levels of a tag. The two tag sets agree wherever they share a name. */
const TAGS = {
  ADJ: '形容詞 形状詞 連体詞',
  ADP: '助詞',
  ADV: '副詞 指示詞-副詞形態指示詞',
  AUX: '助動詞 判定詞 形状詞-助動詞語幹 名詞-助動詞語幹 接尾辞-動詞性接尾辞 接尾辞-形容詞性述語接尾辞 接尾辞-形容詞的',
  CCONJ: '接続詞',
  DET: '指示詞-連体詞形態指示詞',
  INTJ: '感動詞',
  NOUN: '名詞 接頭辞 接尾辞',
  NUM: '名詞-数詞',
  PART: '助詞-終助詞 接尾辞-形容詞性名詞接尾辞 接尾辞-形状詞的 接尾辞-動詞的',
  PRON: '代名詞 指示詞-名詞形態指示詞',
  PROPN: '名詞-固有名詞 名詞-人名 名詞-地名 名詞-組織名',
  PUNCT:
    '特殊-句点 特殊-読点 特殊-括弧始 特殊-括弧終 補助記号-句点 補助記号-読点 補助記号-括弧開 補助記号-括弧閉',
  SCONJ: '助詞-接続助詞 助詞-準体助詞',
  SYM: '特殊 記号 補助記号 空白',
  VERB: '動詞',
};

export const UPOS_BY_LEVELS: ReadonlyMap<string, string> = new Map(
  Object.entries(TAGS).flatMap(([upos, tags]) => tags.split(' ').map((tag) => [tag, upos] as const)),
);

/** JUMAN gives this tag also to the particles that join nouns, which UniDic tags otherwise. */
export const CONJUNCTIVE_PARTICLE = '助詞-接続助詞';
const JOINS_NOUNS = /^(の|や|か|やら|まで|より)$/;
const COORDINATES =
  /^(また|又は|または|および|及び|あるいは|或いは|もしくは|若しくは|かつ|ないし|ならびに|並びに|そして)$/;

/** Undefined for a tag of another set. */
export function uposOf(pos: string, word = ''): string | undefined {
  if (pos === CONJUNCTIVE_PARTICLE && JOINS_NOUNS.test(word)) return 'ADP';
  if (pos === CONJUNCTIVE_PARTICLE && COORDINATES.test(word)) return 'CCONJ';
  const levels = pos.split('-', 2);
  return UPOS_BY_LEVELS.get(levels.join('-')) ?? UPOS_BY_LEVELS.get(levels[0]);
}
