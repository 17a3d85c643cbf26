// Pretraining on wiki-kyoto, and the settings of Li and Tsuruoka's Table 2 on KWDLC.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadModel } from '../src/model/index.ts';
import { runTraining } from '../src/training/run.ts';
import type { TrainingRequest } from '../src/training/types.ts';
import { timeKireme } from './measure.ts';
import { f1Of, readSplit, requestFor } from './support/corpora.ts';

/** Each with the paper's test F1. */
const SETTINGS: [name: string, options: Partial<TrainingRequest>, published?: number][] = [
  ['fine-tuned, two layers', { transfer: 'fine-tune', layers: 2 }, 97.13],
  ['from scratch, two layers', { languageModel: undefined, layers: 2 }],
  ['fine-tuned, one layer', { transfer: 'fine-tune', layers: 1 }, 95.53],
  ['embeddings, two layers', { transfer: 'embeddings', layers: 2 }, 97.1],
  ['embeddings, one layer', { transfer: 'embeddings', layers: 1 }, 96.7],
  ['frozen features', { transfer: 'features' }, 96.66],
  ['frozen features and embeddings', { transfer: 'joined' }, 96.49],
];

function pretrain(folder: string, out: string, options: string[]): void {
  const args = ['pretrain', join(folder, 'wiki-kyoto.txt'), '--out', out, '--json', ...options];
  const { seconds, megabytes, stdout } = timeKireme(args, { keep: true });
  const { perplexity } = JSON.parse(stdout) as { perplexity: number };
  console.log(
    `wiki-kyoto: ${seconds.toFixed(0)} s, ${megabytes.toFixed(0)} MB, perplexity ${perplexity.toFixed(2)}`,
  );
}

async function transfer(folder: string, file: string, epochs?: number): Promise<void> {
  const [train, dev, test] = (['train', 'dev', 'test'] as const).map((split) =>
    readSplit(folder, 'kwdlc', split),
  );
  const languageModel = readFileSync(file);
  for (const [name, options, published] of SETTINGS) {
    const before = process.cpuUsage();
    const trained = await runTraining(
      requestFor(train, { preset: 'lstm', dev, epochs, languageModel, ...options }),
      () => {},
    );
    const { user, system } = process.cpuUsage(before);
    const model = await loadModel(trained.bytes);
    const [devF1, testF1] = [dev, test].map((gold) => f1Of(model, gold).toFixed(2));
    console.log(
      `${name.padEnd(32)} dev ${devF1}  test ${testF1}  published ${published?.toFixed(2) ?? '    -'}  epoch ${trained.epochs}  ${((user + system) / 1e6).toFixed(0)} CPU s`,
    );
  }
}

export async function run(corporaFolder: string, [part, file, ...rest]: string[]): Promise<void> {
  if (part === 'pretrain' && file) pretrain(corporaFolder, file, rest);
  else if (part === 'transfer' && file)
    await transfer(corporaFolder, file, rest.length ? Number(rest[0]) : undefined);
  else throw new Error('Name a part: pretrain FILE [OPTION...], and then transfer FILE [EPOCHS].');
}
