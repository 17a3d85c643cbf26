import type { Segmented, Span } from './gaps.ts';

export const STANDARDS = ['juman', 'unidic', 'custom'] as const;
/** What counts as a word: 書いた in JUMAN, 書い|た in UniDic. */
export type Standard = (typeof STANDARDS)[number];

export const SPLITS = ['train', 'dev', 'test'] as const;
export type Split = (typeof SPLITS)[number];

export const bySplit = <T>(make: (split: Split) => T): Record<Split, T> => ({
  train: make('train'),
  dev: make('dev'),
  test: make('test'),
});

/** What is known of a word beyond its boundaries. It holds only while its span is a word. */
export interface WordAttributes extends Span {
  /** Of the word as it stands: ないた for 鳴いた in JUMAN, ナイ for 鳴い in UniDic. */
  reading?: string;
  /** For UniDic, the 語彙素. */
  lemma?: string;
  /** Levels joined by `-`, such as 名詞-普通名詞. */
  pos?: string;
  conjugationType?: string;
  conjugationForm?: string;
  /** UniDic's 語彙素読み. */
  lemmaReading?: string;
  /** UniDic's 発音形出現形. */
  pronunciation?: string;
  /** UniDic's 語種, such as 和 or 漢. */
  origin?: string;
  /** The part of speech of Universal Dependencies. */
  upos?: string;
  /** Each of these three is `B` where the word starts such a unit, and `I` where it does not. */
  basePhrase?: string;
  bunsetsu?: string;
  longUnit?: string;
  /** The part of speech of the long unit that the word starts. */
  longUnitPos?: string;
}

export type FieldName = Exclude<keyof WordAttributes, keyof Span>;

/** The fields that say whether a word starts a larger unit. */
export const UNIT_FLAGS = ['basePhrase', 'bunsetsu', 'longUnit'] as const;
export type UnitFlag = (typeof UNIT_FLAGS)[number];

/** The groups of fields that a project can annotate. */
export const FIELD_GROUPS = {
  tags: ['pos', 'conjugationType', 'conjugationForm', 'upos'],
  readings: ['reading', 'lemma', 'lemmaReading', 'pronunciation', 'origin'],
  units: [...UNIT_FLAGS, 'longUnitPos'],
} as const satisfies Record<string, readonly FieldName[]>;
export type FieldGroup = keyof typeof FIELD_GROUPS;

export const FIELD_NAMES = [
  'reading',
  'lemma',
  'pos',
  'conjugationType',
  'conjugationForm',
  'lemmaReading',
  'pronunciation',
  'origin',
  'upos',
  ...FIELD_GROUPS.units,
] as const satisfies readonly FieldName[];

export const byField = <T>(make: (field: FieldName) => T): Record<FieldName, T> =>
  Object.fromEntries(FIELD_NAMES.map((field) => [field, make(field)])) as Record<FieldName, T>;

/** What a tagger predicts of a word. */
export type Tags = Pick<WordAttributes, 'pos' | 'conjugationType' | 'conjugationForm'>;

export interface TaggedSentence extends Segmented {
  attributes: WordAttributes[];
}

/** The longest tag or dictionary word, in UTF-16 units. */
export const LABEL_LIMIT = 200;
