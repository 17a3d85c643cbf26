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
  reading?: string;
  lemma?: string;
  /** Levels joined by `-`, such as 名詞-普通名詞. */
  pos?: string;
  conjugationType?: string;
  conjugationForm?: string;
}

/** What a tagger predicts of a word. */
export type Tags = Pick<WordAttributes, 'pos' | 'conjugationType' | 'conjugationForm'>;

export interface TaggedSentence extends Segmented {
  attributes: WordAttributes[];
}

/** The longest tag or dictionary word, in UTF-16 units. */
export const LABEL_LIMIT = 200;
