// npm run bench -- CORPORA accuracy [scratch] [dictionary] [accurate] [margins] [starter] [dev]
// Word F1 on the test splits, or on dev if asked. With no part named, all of them run.
import { readDictionary } from '../src/formats/dictionaries/dictionary.ts';
import { loadModel } from '../src/model/index.ts';
import type { DictionaryEntries, Model } from '../src/model/types.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import type { Split } from '../src/text/corpus.ts';
import type { Segmented } from '../src/text/gaps.ts';
import { runTrainer } from '../src/training/index.ts';
import type { TrainRequest } from '../src/training/request.ts';
import { f1Of, JUMAN_CSV, readSplit, requestFor, STARTER_CORPORA } from './support/corpora.ts';

const SEEDS = [1, 2, 3];

let juman: DictionaryEntries | undefined;
const dictionary = () => (juman ??= readDictionary([JUMAN_CSV]));
const modelOf = async (request: TrainRequest) => loadModel((await runTrainer(request)).bytes);

async function overSeeds(label: string, measure: (seed: number) => Promise<number>): Promise<void> {
  const values: number[] = [];
  for (const seed of SEEDS) values.push(await measure(seed));
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  console.log(
    `${label.padEnd(44)} ${mean.toFixed(2)}  (${values.map((value) => value.toFixed(2)).join(' ')})`,
  );
}

/** Wrong gaps for each character in the tenth with the smallest margins, over those of the whole set. */
function errorRatio(model: Model, gold: Segmented[]): number {
  const rows = gold.map(({ text, gaps }) => {
    const { margin, gaps: found } = model.analyse(text);
    return { margin, length: gaps.length + 1, errors: [...gaps].filter((gap, i) => gap !== found[i]).length };
  });
  rows.sort((a, b) => a.margin - b.margin);
  const rate = (part: typeof rows) =>
    part.reduce((sum, { errors }) => sum + errors, 0) / part.reduce((sum, { length }) => sum + length, 0);
  return rate(rows.slice(0, Math.round(rows.length / 10))) / rate(rows);
}

export async function run(folder: string, args: string[]): Promise<void> {
  const split: Split = args.includes('dev') ? 'dev' : 'test';
  // The samples of KWDLC are scored on its own split.
  const goldOf = (corpus: string) => readSplit(folder, corpus.split('-')[0], split);
  const scratch = async (label: string, corpora: string[], more: Partial<TrainRequest>) => {
    for (const corpus of corpora) {
      const request = requestFor(readSplit(folder, corpus, 'train'), more);
      await overSeeds(`${label}, ${corpus}`, async (seed) =>
        f1Of(await modelOf({ ...request, seed }), goldOf(corpus)),
      );
    }
  };

  const parts: Record<string, () => Promise<void>> = {
    scratch: () => scratch('fast', ['knbc', 'kwdlc', 'wac', 'gsd', 'kwdlc-300', 'kwdlc-1200'], {}),
    dictionary: () => scratch('fast + dictionary', STARTER_CORPORA, { dictionary: dictionary() }),
    accurate: () =>
      scratch('accurate + dictionary', STARTER_CORPORA, { dictionary: dictionary(), preset: 'accurate' }),
    margins: () =>
      overSeeds('errors in the first tenth by margin, knbc', async (seed) =>
        errorRatio(await modelOf(requestFor(readSplit(folder, 'knbc', 'train'), { seed })), goldOf('knbc')),
      ),
    async starter() {
      const starter = await loadModel(starterFor('juman')!);
      for (const corpus of STARTER_CORPORA)
        console.log(`starter, ${corpus}: ${f1Of(starter, goldOf(corpus)).toFixed(2)}`);
    },
  };

  const named = args.filter((arg) => arg !== 'dev');
  const unknown = named.find((name) => !(name in parts));
  if (unknown)
    throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(parts).join(', ')}.`);
  console.log(`On ${split}: the mean, and seeds ${SEEDS.join(', ')}`);
  for (const name of named.length ? named : Object.keys(parts)) await parts[name]();
}
