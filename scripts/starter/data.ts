// What each starter learns from.
import { join } from 'node:path';
import { JUMAN_CSV, readSplit, STARTER_CORPORA, UNIDIC_CSV } from '../../bench/support/corpora.ts';
import { readTagged } from '../../bench/support/tagged.ts';
import { readLines } from '../../src/formats/bytes/lines.ts';
import type { TaggedSentence } from '../../src/text/corpus.ts';
import type { Segmented } from '../../src/text/gaps.ts';
import { hashFraction } from '../../src/text/random.ts';
import { withBunsetsu } from './bunsetsu.ts';
import { analyse, withUnidicColumns } from './mecab.ts';
import { withCounterReadings, withOneReading } from './readings.ts';

export interface StarterData {
  dictionary: string;
  epochs?: number;
  /** The gold of the cuts. Dev only calibrates the margins. */
  train: Segmented[];
  dev: Segmented[];
  /** This and `analysed` are MeCab's work. */
  silver?(): Segmented[];
  fields(): { train: TaggedSentence[]; analysed?: TaggedSentence[] };
}

/** The shares of wiki-kyoto that teach the cuts and the fields. */
const SILVER = { cuts: 0.15, fields: 0.05 };

/** MeCab drops blanks, so lines that have any are left out. */
const sampleOfWiki = (folder: string, share: number): string[] =>
  [...readLines(join(folder, 'wiki-kyoto.txt'))].filter(
    (line) => /^[^ \t]+$/.test(line) && hashFraction(line) < share,
  );

/** The train split is of 2022, when the auxiliaries ない, ず and てる were SCONJ. UD Japanese has since made them AUX. */
const withTodaysUpos = (sentence: TaggedSentence): TaggedSentence => ({
  ...sentence,
  attributes: sentence.attributes.map((word) =>
    word.pos === '助動詞' && word.upos === 'SCONJ' ? { ...word, upos: 'AUX' } : word,
  ),
});

function mended(standard: 'juman' | 'unidic', gold: TaggedSentence[]): TaggedSentence[] {
  const { sentences, examples } = withCounterReadings(standard, gold);
  return [...sentences, ...examples];
}

export const jumanData = (folder: string): StarterData => ({
  dictionary: JUMAN_CSV,
  epochs: 8,
  train: STARTER_CORPORA.flatMap((corpus) => readSplit(folder, corpus, 'train')),
  dev: STARTER_CORPORA.flatMap((corpus) => readSplit(folder, corpus, 'dev')),
  fields: () => ({
    train: mended(
      'juman',
      withOneReading(STARTER_CORPORA.flatMap((corpus) => readTagged(folder, corpus, 'train'))),
    ),
  }),
});

export const unidicData = (folder: string): StarterData => ({
  dictionary: UNIDIC_CSV,
  train: readSplit(folder, 'gsd', 'train'),
  dev: readSplit(folder, 'gsd', 'dev'),
  silver: () => analyse(sampleOfWiki(folder, SILVER.cuts)).map(({ text, gaps }) => ({ text, gaps })),
  fields: () => ({
    train: mended(
      'unidic',
      withUnidicColumns(readTagged(folder, 'gsd', 'train'))
        .map(withTodaysUpos)
        .map(withBunsetsu),
    ),
    analysed: withCounterReadings('unidic', analyse(sampleOfWiki(folder, SILVER.fields))).sentences,
  }),
});
