import { join } from 'node:path';
import { readLines } from '../../src/formats/bytes/lines.ts';
import type { DictionaryEntries, Model } from '../../src/model/types.ts';
import type { Split } from '../../src/text/corpus.ts';
import { fromWords, type Segmented } from '../../src/text/gaps.ts';
import { scoreModel } from '../../src/studio/models/score.ts';
import type { TrainRequest } from '../../src/training/request.ts';

/** Debian's places for the CSV sources of the dictionaries, unless the environment names others. */
export const JUMAN_CSV = process.env.JUMAN_CSV ?? '/usr/share/mecab/dic/juman';
export const UNIDIC_CSV = process.env.UNIDIC_CSV ?? '/usr/share/mecab/dic/unidic/lex_3_1.csv';
export const STARTER_CORPORA = ['kwdlc', 'wac', 'knbc'];

export const splitPath = (folder: string, corpus: string, split: Split): string =>
  join(folder, 'words', `${corpus}.${split}.txt`);

export const readSplit = (folder: string, corpus: string, split: Split): Segmented[] =>
  [...readLines(splitPath(folder, corpus, split))].filter(Boolean).map((line) => fromWords(line.split(' ')));

export const requestFor = (train: Segmented[], more: Partial<TrainRequest> = {}): TrainRequest => ({
  kind: 'train',
  train,
  dev: [],
  standard: 'juman',
  preset: 'fast',
  seed: 1,
  backend: 'auto',
  ...more,
});

export const starterRequest = (
  folder: string,
  corpora: string[],
  dictionary: DictionaryEntries,
): TrainRequest =>
  requestFor(
    corpora.flatMap((corpus) => readSplit(folder, corpus, 'train')),
    { dictionary, epochs: 8, backend: 'wasm' },
  );

/** `scoreModel` remembers the cuts of each model that it is given, and the words of this one may have changed. */
export const f1Of = (model: Model, gold: Segmented[]): number => scoreModel({ ...model }, gold)!.f1;
