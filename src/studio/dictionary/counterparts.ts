// Dictionaries name parts of speech in the ways of JUMAN, UniDic, IPAdic and the input methods.

const COMMON_NOUN = ['名詞-普通名詞', '名詞-普通名詞-一般', '名詞-一般'];
const PROPER_NOUN = ['名詞-固有名詞', '名詞-固有名詞-一般'];
const PERSON = ['名詞-人名', '名詞-固有名詞-人名-一般'];

/** A kind of word, and what the tag sets of JUMAN, UniDic, IPAdic and school grammar call it. The first kind that fits counts. */
const KINDS: [RegExp, string[]][] = [
  [/^(名詞-固有名詞-人名-)?姓$/, ['名詞-固有名詞-人名-姓', ...PERSON, '名詞']],
  [/^(名詞-固有名詞-人名-)?名$/, ['名詞-固有名詞-人名-名', ...PERSON, '名詞']],
  [/^(名詞-(固有名詞-)?|カスタム)?人名(-|$)/, [...PERSON, '名詞']],
  [
    /^(名詞-(固有名詞-)?|カスタム)?(地名|地域)(-|その他|$)/,
    ['名詞-地名', '名詞-固有名詞-地名-一般', '名詞-固有名詞-地域-一般', '名詞'],
  ],
  [
    /^(名詞-(固有名詞-)?)?(組織名?|社名)$/,
    ['名詞-組織名', '名詞-固有名詞-組織', '名詞-固有名詞-一般', '名詞'],
  ],
  [/^(名詞-)?固有名詞(-一般)?$/, [...PROPER_NOUN, '名詞']],
  [
    /^(名詞-?(普通名詞-)?サ変(名詞|接続|可能|形状詞可能)?|[さざサ]変名詞)$/,
    ['名詞-サ変名詞', '名詞-普通名詞-サ変可能', '名詞-サ変接続', '名詞'],
  ],
  [/^(名詞-)?数詞?$/, ['名詞-数詞', '名詞-数', '名詞']],
  [
    /^名詞-(時相名詞|(普通名詞-)?副詞可能)$/,
    ['名詞-時相名詞', '名詞-普通名詞-副詞可能', '名詞-副詞可能', '名詞'],
  ],
  [/^(カスタム名詞|普通名詞|名詞(-一般|-普通名詞(-.+)?)?)$/, [...COMMON_NOUN, '名詞']],
  [
    /^(形容動詞|形状詞(-一般)?|形動名詞|名詞形動|名詞-形容動詞語幹)$/,
    ['形容動詞', '形状詞-一般', '名詞-形容動詞語幹', '形容詞'],
  ],
  [/^(動詞(-自立|-一般|.行五段|一段|.変)?|.{1,2}行五段|一段動詞)$/, ['動詞-一般', '動詞-自立', '動詞']],
  [/^形容詞(-自立|-一般)?$/, ['形容詞-一般', '形容詞-自立']],
  [/^副詞$/, ['副詞-一般']],
  [/^感動詞$/, ['感動詞-一般']],
  [/^接頭(辞(-名詞接頭辞)?|詞(-名詞接続)?)$/, ['接頭辞-名詞接頭辞', '接頭辞', '接頭詞-名詞接続']],
  [
    /^(接尾辞-(名詞性名詞助数辞|名詞的-助数詞)|名詞-接尾-助数詞)$/,
    ['接尾辞-名詞性名詞助数辞', '接尾辞-名詞的-助数詞', '名詞-接尾-助数詞'],
  ],
  [
    /^(接尾辞-名詞[性的].+|名詞-接尾-.+)$/,
    ['接尾辞-名詞性名詞接尾辞', '接尾辞-名詞的-一般', '名詞-接尾-一般'],
  ],
  [/^(特殊-記号|(補助)?記号(-一般)?)$/, ['特殊-記号', '記号-一般', '記号']],
];

/** A function that gives the tag of `tagSet` which says the same as a dictionary's, if there is one. */
export function counterpartsIn(tagSet: readonly string[]): (tag: string) => string | undefined {
  const tags = new Set(tagSet);
  return (given) => {
    const tag = given.replace(/(,\*)+$/, '').replaceAll(',', '-');
    const levels = tag.split('-');
    const broader = levels.map((_, i) => levels.slice(0, levels.length - i).join('-'));
    const alike = KINDS.find(([kind]) => kind.test(tag))?.[1] ?? [];
    return [given, tag, ...alike, ...broader].find((candidate) => tags.has(candidate));
  };
}
