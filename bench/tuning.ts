// Fine-tuning on a few sentences: npm run bench -- CORPORA tuning [distant] [updates] [near] [dev]
// Word F1 on the test splits, or on dev if asked. With no part named, all of them run.
import { readDictionary } from '../src/formats/dictionaries/dictionary.ts';
import { loadModel } from '../src/model/index.ts';
import { starterFor } from '../src/studio/models/starter.ts';
import type { Standard } from '../src/text/corpus.ts';
import { seededRandom, shuffle } from '../src/text/random.ts';
import { trainHere } from '../src/training/dispatch.ts';
import {
  f1Of,
  JUMAN_CSV,
  readSplit,
  requestFor,
  STARTER_CORPORA,
  starterRequest,
} from './support/corpora.ts';

const SEEDS = [1, 2, 3];
/** The answers after which the studio updates a model that makes many errors. */
const UPDATES = [5, 10, 15, 20, 40, 60, 80, 100];

function report(label: string, values: number[]): void {
  const mean = values.reduce((sum, value) => sum + value) / values.length;
  console.log(`${label.padEnd(40)} ${mean.toFixed(2)}  (${values.map((f1) => f1.toFixed(2)).join(' ')})`);
}

export async function run(folder: string, args: string[]): Promise<void> {
  const split = args.includes('dev') ? 'dev' : 'test';
  const samplesOf = (corpus: string) =>
    SEEDS.map((seed) => shuffle(readSplit(folder, corpus, 'train'), seededRandom(seed)));
  const score = async (bytes: Uint8Array, corpus: string) =>
    f1Of(await loadModel(bytes), readSplit(folder, corpus, split));

  /** @param old A corpus that the parent has learnt, to show what is forgotten. */
  async function tune(name: string, from: Uint8Array, corpus: string, sizes: number[], old?: string) {
    const { standard } = (await loadModel(from)).info;
    const [samples, scored] = [samplesOf(corpus), old ? [corpus, old] : [corpus]];
    for (const one of scored) report(`${name}, on ${one}`, [await score(from, one)]);
    for (const size of sizes) {
      const tuned: Uint8Array[] = [];
      for (const [i, sample] of samples.entries())
        tuned.push(
          (await trainHere(requestFor(sample.slice(0, size), { from, standard, seed: SEEDS[i] }))).bytes,
        );
      for (const one of scored)
        report(
          `  after ${size} of ${corpus}, on ${one}`,
          await Promise.all(tuned.map((bytes) => score(bytes, one))),
        );
    }
  }

  const parts: Record<string, () => Promise<void>> = {
    async distant() {
      await tune('JUMAN starter', starterFor('juman')!, 'gsd', [20, 100, 500]);
      await tune('UniDic starter', starterFor('unidic')!, 'kwdlc', [20, 100, 500]);
    },
    async updates() {
      const standard: Standard = 'juman';
      const scores = UPDATES.map((): number[] => []);
      for (const sample of samplesOf('gsd')) {
        let from = starterFor(standard)!;
        for (const [i, size] of UPDATES.entries()) {
          const train = sample.slice(0, size);
          const changed = [...train.keys()].slice(UPDATES[i - 1] ?? 0);
          from = (
            await trainHere({ kind: 'update', from, train, changed, standard, seed: 1, backend: 'auto' })
          ).bytes;
          scores[i].push(await score(from, 'gsd'));
        }
      }
      UPDATES.forEach((size, i) => report(`JUMAN starter, updated up to ${size} of gsd`, scores[i]));
    },
    async near() {
      const dictionary = readDictionary([JUMAN_CSV]);
      for (const corpus of ['knbc', 'wac']) {
        const others = STARTER_CORPORA.filter((other) => other !== corpus);
        const { bytes } = await trainHere(starterRequest(folder, others, dictionary));
        await tune(`starter without ${corpus}`, bytes, corpus, [5, 20, 50, 100, 500, 1000], 'kwdlc');
      }
    },
  };

  const named = args.filter((arg) => arg !== 'dev');
  const unknown = named.find((name) => !(name in parts));
  if (unknown)
    throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(parts).join(', ')}.`);
  console.log(`On ${split}: the mean, and samples ${SEEDS.join(', ')}`);
  for (const name of named.length ? named : Object.keys(parts)) await parts[name]();
}
