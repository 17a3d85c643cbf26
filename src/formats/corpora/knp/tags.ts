// JUMAN's numbers are positions, from 1, in JumanDIC's grammar/JUMAN.grammar.

const PARTS_OF_SPEECH = [
  '特殊 句点 読点 括弧始 括弧終 記号 空白',
  '動詞',
  '形容詞',
  '判定詞',
  '助動詞',
  '名詞 普通名詞 サ変名詞 固有名詞 地名 人名 組織名 数詞 形式名詞 副詞的名詞 時相名詞',
  '指示詞 名詞形態指示詞 連体詞形態指示詞 副詞形態指示詞',
  '副詞',
  '助詞 格助詞 副助詞 接続助詞 終助詞',
  '接続詞',
  '連体詞',
  '感動詞',
  '接頭辞 名詞接頭辞 動詞接頭辞 イ形容詞接頭辞 ナ形容詞接頭辞',
  '接尾辞 名詞性述語接尾辞 名詞性名詞接尾辞 名詞性名詞助数辞 名詞性特殊接尾辞 形容詞性述語接尾辞 形容詞性名詞接尾辞 動詞性接尾辞',
  '未定義語 その他 カタカナ アルファベット 未対応表現',
].map((row) => row.split(' '));

export const POS_NAMES = PARTS_OF_SPEECH.map(([name]) => name);

/** Each of these is 0 for a name that JUMAN lacks. */
export const posNumber = (pos: string): number => POS_NAMES.indexOf(pos) + 1;

export const subPosNumber = (pos: string, subPos: string): number =>
  Math.max(0, PARTS_OF_SPEECH[posNumber(pos) - 1]?.indexOf(subPos) ?? 0);
