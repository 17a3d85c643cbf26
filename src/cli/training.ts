// What the commands that train have in common.
import { Option } from 'commander';
import type { Job } from '../studio/jobs/job.ts';
import type { RunSettings } from '../studio/models/runs.ts';
import { KiremeError } from '../text/message.ts';
import { DEFAULT_WIDTH, WIDEST_LAYER } from '../training/networks/lstm/types.ts';
import { BACKENDS, type TrainingEvent } from '../training/types.ts';
import { choice, numberIn, repeated } from './options.ts';
import { count, note, showProgress } from './output.ts';

export const backendOption = (): Option =>
  choice('--backend <name>', 'auto unless given', ['auto', ...BACKENDS]);

export const dictionaryOption = (): Option =>
  new Option(
    '--dictionary <path>',
    'a word list, a MeCab CSV or a folder of them; may be repeated',
  ).argParser(repeated);

export const epochsOption = (): Option =>
  new Option('--epochs <n>', 'follows the size of the text unless given').argParser(numberIn(1, 10_000));

export const seedOption = (): Option =>
  new Option('--seed <n>', '1 unless given').argParser(numberIn(0, 2 ** 31 - 1));

export const layersOption = (): Option =>
  new Option('--layers <n>', 'LSTM layers, 1 or 2').argParser(numberIn(1, 2));

export const widthOption = (): Option =>
  new Option(
    '--width <n>',
    `LSTM units in each direction, a multiple of 16; ${DEFAULT_WIDTH} unless given`,
  ).argParser(numberIn(16, WIDEST_LAYER));

function showTraining(event: TrainingEvent): void {
  if (event.type === 'start' && event.trials)
    note(
      `Searching on ${event.backend}: ${count(event.trials, 'model')}, ${count(event.epochs, 'epoch')} in all.`,
    );
  else if (event.type === 'start')
    note(`Training on ${event.backend}: ${count(event.epochs, 'epoch')}, θ = ${+event.theta.toFixed(3)}.`);
  if (event.type !== 'point') return;
  const line = `epoch ${event.epoch.toFixed(1)}  loss ${event.loss.toFixed(4)}`;
  if (event.devF1 === undefined) showProgress(line);
  else note(`${line}  dev F1 ${event.devF1.toFixed(2)}`);
}

/** Shows a trainer's progress, and cancels it on Ctrl+C. */
export function trainingJob(): Job {
  const cancel = new AbortController();
  process.once('SIGINT', () =>
    cancel.abort(new KiremeError({ en: 'Training was cancelled.', ja: '学習を中止しました。' })),
  );
  return { training: showTraining, signal: cancel.signal };
}

export function noteWithheld(sentences?: number): void {
  if (sentences) note(`${count(sentences, 'sentence')} withheld, as their text is also in dev or test.`);
}

/** A run's preset and what it started from. */
export const describeStart = ({ preset, from, languageModel }: RunSettings): string =>
  `${preset} from ${languageModel || from}`;
