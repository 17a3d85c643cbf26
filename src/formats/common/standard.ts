import type { Standard, WordAttributes } from '../../text/corpus.ts';

/** For a pattern: the parts of speech of JUMAN, UniDic, IPAdic and KyTea, at their first level. */
export const KNOWN_POS =
  '名詞|代名詞|動詞|形容詞|形状詞|副詞|連体詞|指示詞|接続詞|感動詞|助詞|助動詞|判定詞|接頭[辞詞]|接尾辞|語尾|特殊|記号|補助記号|空白|フィラー|未定義語';

/** Parts of speech that only one dictionary has. IPAdic's words follow neither JUMAN nor UniDic. */
const TELLTALES: [Standard, RegExp][] = [
  ['juman', /^(特殊|判定詞|指示詞|接尾辞-[^-]*接尾辞|名詞-(サ変名詞|形式名詞|時相名詞|普通名詞$))/],
  ['unidic', /^(補助記号|形状詞|代名詞|空白|名詞-普通名詞-|動詞-(一般|非自立可能))/],
  ['custom', /^(記号-(句点|読点)|名詞-(一般|サ変接続|非自立)|動詞-自立|助詞-(連体化|格助詞-))/],
];

export function standardOfTags(words: WordAttributes[]): Standard | undefined {
  for (const { pos } of words) {
    const telltale = pos && TELLTALES.find(([, pattern]) => pattern.test(pos));
    if (telltale) return telltale[0];
  }
  return undefined;
}
