import type { Standard } from '../../text/corpus.ts';
import type { Message } from '../../text/message.ts';
import { standardOfTags } from '../common/standard.ts';
import { attributesOf } from '../corpora/attributes.ts';
import type { CorpusSentence, FormatName, FormatTraits } from '../types.ts';

const NO_CUTS: Message = { en: 'The cuts between words.', ja: '単語の切れ目。' };
const NO_IDS: Message = { en: 'Sentence and document ids.', ja: '文と文書の ID。' };
const NO_SENTENCE_IDS: Message = { en: 'Sentence ids.', ja: '文の ID。' };
const NO_ATTRIBUTES: Message = { en: 'Readings, lemmas and tags.', ja: '読み・原形・品詞。' };
const NO_LEMMAS: Message = { en: 'Lemmas and conjugation.', ja: '原形と活用。' };
const NO_DEPENDENCIES: Message = { en: 'Dependencies.', ja: '係り受け。' };
const NO_BREAKS: Message = { en: 'Line breaks inside a sentence.', ja: '文中の改行。' };
const NO_TABS: Message = { en: 'Tabs and line breaks inside a sentence.', ja: '文中のタブと改行。' };
const NO_SPACES: Message = {
  en: 'Spaces, tabs and line breaks: between words they are only a cut.',
  ja: '半角スペース・タブ・改行（語の間では切れ目としてだけ残ります）。',
};
const NO_SPACE_CUTS: Message = {
  en: 'Spaces as words, or at the edge of a word: they are kept between the words.',
  ja: '語としての空白や語の端の空白（語と語の間の空白として残ります）。',
};
const NO_MARK: Message = {
  en: "Which cuts and fields are a model's and which are gold.",
  ja: 'モデルが補った部分と正解の区別。',
};
const EUC_JP: Message = {
  en: 'Characters outside EUC-JP, such as 𠮷 and emoji, unless you choose UTF-8.',
  ja: '𠮷 や絵文字など EUC-JP にない文字（UTF-8 を選べば書き出せます）。',
};
const MISREAD: Message = {
  en: 'The words *, +, # and EOS and words with a space, for NLTK and pyknp, which misread them.',
  ja: 'NLTK や pyknp で読む場合の *・+・#・EOS という語と空白を含む語（正しく読まれません）。',
};

const traits = (limits: Message[], more?: Partial<FormatTraits>): FormatTraits => ({
  partial: false,
  encoding: 'utf-8',
  limits,
  ...more,
});

const KYTEA = [NO_IDS, NO_LEMMAS, NO_DEPENDENCIES, NO_BREAKS, NO_MARK];
const BCCWJ = [NO_SENTENCE_IDS, NO_DEPENDENCIES, NO_TABS];

export const TRAITS: Record<FormatName, FormatTraits> = {
  raw: traits([NO_CUTS, NO_IDS, NO_ATTRIBUTES, NO_DEPENDENCIES, NO_BREAKS], { partial: true }),
  words: traits([NO_IDS, NO_ATTRIBUTES, NO_DEPENDENCIES, NO_SPACES, NO_MARK]),
  jsonl: traits([], { partial: true }),
  kc: traits([EUC_JP, NO_BREAKS], { standard: 'juman', encoding: 'euc-jp' }),
  knp: traits([NO_BREAKS, MISREAD], { standard: 'juman' }),
  juman: traits([NO_DEPENDENCIES, NO_BREAKS, MISREAD], { standard: 'juman' }),
  knbc: traits([EUC_JP, NO_BREAKS, MISREAD], { standard: 'juman', encoding: 'euc-jp' }),
  bccwj: traits(BCCWJ, { standard: 'unidic' }),
  'bccwj-luw': traits(BCCWJ, { standard: 'custom' }),
  'bccwj-xml': traits([NO_DEPENDENCIES], { standard: 'unidic' }),
  conllu: traits([NO_SPACE_CUTS], { standard: 'unidic' }),
  kytea: traits(KYTEA),
  'kytea-partial': traits(KYTEA, { partial: true }),
  'vaporetto-partial': traits(KYTEA, { partial: true }),
  mecab: traits([NO_IDS, NO_DEPENDENCIES, NO_TABS, NO_MARK]),
  cabocha: traits([NO_IDS, NO_TABS, NO_MARK]),
  bmes: traits([NO_IDS, NO_ATTRIBUTES, NO_DEPENDENCIES, NO_BREAKS, NO_MARK]),
};

export const holdsSentenceIds = (format: FormatName): boolean =>
  !TRAITS[format].limits.some((limit) => limit === NO_IDS || limit === NO_SENTENCE_IDS);

/** The standard that a format's users expect of the words that go into it. Long units are made of UniDic's. */
export const expectedStandard = (format: FormatName, given?: Standard): Standard | undefined =>
  format === 'bccwj-luw' && given === 'unidic' ? given : TRAITS[format].standard;

/** The word standard that a sentence's tags, or else its original's format, point to. */
export function standardOf(sentence: CorpusSentence): Standard | undefined {
  const format = sentence.original?.format;
  // Long units carry UniDic's tags, but are not its words.
  if (format === 'bccwj-luw') return 'custom';
  return standardOfTags(attributesOf(sentence, { supplied: true })) ?? (format && TRAITS[format].standard);
}
