// npm run bench -- CORPORA lstm FOLDER [SETTING...]
// Pretrains on wiki-kyoto, unless FOLDER has the language models already, and trains the settings on KWDLC.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/model/index.ts';
import { trainHere } from '../src/training/dispatch.ts';
import type { LstmValues } from '../src/training/networks/lstm/descriptor.ts';
import type { TrainRequest } from '../src/training/request.ts';
import { timeKireme } from './measure.ts';
import { f1Of, readSplit, requestFor } from './support/corpora.ts';

interface Setting extends Partial<Pick<TrainRequest, 'epochs' | 'seed'>>, LstmValues {
  /** The layers of the language model to start from. */
  pretrained?: 1 | 2;
  /** Whose train split; all of KWDLC's unless given. */
  corpus?: string;
  /** The test F1 in Li and Tsuruoka's Table 2. */
  published?: number;
}

const SETTINGS: Record<string, Setting> = {
  default: { pretrained: 2 },
  scratch: {},
  'default-8': { pretrained: 2, epochs: 8 },
  'seed-2': { pretrained: 2, epochs: 8, seed: 2 },
  'seed-2-scratch': { epochs: 8, seed: 2 },
  small: { pretrained: 2, corpus: 'kwdlc-1200', epochs: 20 },
  'small-scratch': { corpus: 'kwdlc-1200', epochs: 20 },
  'fine-tune-2': { pretrained: 2, charactersOnly: true, published: 97.13 },
  'scratch-2': { charactersOnly: true },
  'fine-tune-1': { pretrained: 1, charactersOnly: true, published: 95.53 },
  'embeddings-2': { pretrained: 2, transfer: 'embeddings', layers: 2, published: 97.1 },
  'embeddings-1': { pretrained: 2, transfer: 'embeddings', layers: 1, published: 96.7 },
  features: { pretrained: 2, transfer: 'features', published: 96.66 },
  joined: { pretrained: 2, transfer: 'joined', published: 96.49 },
};

function languageModelOf(corpora: string, folder: string, layers: number): Uint8Array {
  const out = join(folder, `wiki-kyoto-${layers}.klm`);
  if (!existsSync(out)) {
    const args = [
      'pretrain',
      join(corpora, 'wiki-kyoto.txt'),
      '--layers',
      `${layers}`,
      '--out',
      out,
      '--json',
    ];
    const { seconds, megabytes, stdout } = timeKireme(args, { keep: true });
    const { perplexity } = JSON.parse(stdout) as { perplexity: number };
    console.log(
      `pretrain, ${layers}: ${seconds.toFixed(0)} s, ${megabytes.toFixed(0)} MB, perplexity ${perplexity.toFixed(2)}`,
    );
  }
  return readFileSync(out);
}

export async function run(corpora: string, [folder, ...named]: string[]): Promise<void> {
  if (!folder || named.some((name) => !(name in SETTINGS)))
    throw new Error(`Name a folder for the language models, and any of: ${Object.keys(SETTINGS).join(' ')}.`);
  const [dev, test] = (['dev', 'test'] as const).map((split) => readSplit(corpora, 'kwdlc', split));
  for (const name of named.length ? named : Object.keys(SETTINGS)) {
    const { pretrained, published, corpus = 'kwdlc', epochs, seed = 1, ...options } = SETTINGS[name];
    const train = readSplit(corpora, corpus, 'train');
    const languageModel = pretrained && languageModelOf(corpora, folder, pretrained);
    const before = process.cpuUsage();
    let ran = 0;
    const trained = await trainHere(
      requestFor(train, { preset: 'lstm', dev, epochs, seed, options: { ...options, languageModel } }),
      (event) => {
        if (event.type === 'point') ran = event.epoch;
      },
    );
    const { user, system } = process.cpuUsage(before);
    const model = await loadModel(trained.bytes);
    const [devF1, testF1] = [dev, test].map((gold) => f1Of(model, gold).toFixed(2));
    console.log(
      `${name.padEnd(15)} dev ${devF1}  test ${testF1}  published ${published?.toFixed(2) ?? '    -'}  epoch ${trained.epochs} of ${ran}  ${((user + system) / 1e6).toFixed(0)} CPU s`,
    );
  }
}
