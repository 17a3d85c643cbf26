import { Decoder } from '../../model/decoder.ts';
import type { ModelFile, NetworkHeader, Sections } from '../../model/file.ts';
import type { Emitter } from '../../model/types.ts';
import type { Vocabulary } from '../../model/vocabulary.ts';
import type { Segmented } from '../../text/gaps.ts';
import { Scorer } from '../../text/score.ts';
import type { TrainingKernel } from '../kernel.ts';
import type { Piece } from './examples.ts';
import { endsPart } from './batcher.ts';
import type { Backend, TrainingEvent, TrainingRequest } from '../types.ts';

/** A request made ready for a preset. */
export interface Job {
  request: TrainingRequest;
  backend: Backend;
  /** The model to fine-tune. */
  parent?: ModelFile;
  /** Whether the parent learnt from other data than the request's, as a starter did. */
  inherits: boolean;
  /** Empty only in a quick update. */
  pieces: Piece[];
  /** The new model's, in `kernel`'s memory. */
  vocabulary: Vocabulary;
  kernel: TrainingKernel;
  report: (event: TrainingEvent) => void;
}

/** A network's part of a model file. */
export interface Fitted {
  network: NetworkHeader;
  sections: Sections;
  theta: number;
  epochs: number;
}

/** A network in training, as the loop sees it. */
export interface Learner {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  /** Trains on the next batch. Returns the loss for each labelled character. */
  step(index: number): Promise<number>;
  /** The network as it stands, if it segments. */
  emitter?(): Promise<Emitter>;
}

const LOSS_POINTS = 100;
const DEV_POINTS = 5;
/** The chart makes do with a sample of a large dev set. */
const DEV_SAMPLE = 2000;

export function f1Of(model: Pick<Decoder, 'cutAll'>, gold: readonly Segmented[]): number | undefined {
  const scorer = new Scorer();
  const found = model.cutAll(gold.map(({ text }) => text));
  gold.forEach(({ gaps }, i) => scorer.add(gaps, found[i]));
  return scorer.score()?.f1;
}

/** Runs all of a learner's steps, and reports its loss and dev F1 on the way. */
export async function fit(
  learner: Learner,
  {
    request,
    backend,
    report,
  }: Pick<Job, 'backend' | 'report'> & { request: Pick<TrainingRequest, 'dev' | 'fresh'> },
): Promise<void> {
  const { steps, epochs, theta } = learner;
  report({ type: 'start', pid: process.pid, backend, epochs, theta });
  const dev = request.dev.filter((_, i, all) => i % Math.ceil(all.length / DEV_SAMPLE) === 0);
  const devPoints = request.fresh ? 1 : DEV_POINTS;
  let losses: number[] = [];
  for (let step = 0; step < steps; step++) {
    losses.push(await learner.step(step));
    if (!endsPart(step, steps, LOSS_POINTS)) continue;
    const loss = losses.reduce((sum, value) => sum + value) / losses.length;
    const devF1 =
      learner.emitter && dev.length && endsPart(step, steps, devPoints)
        ? f1Of(new Decoder(await learner.emitter()), dev)
        : undefined;
    report({
      type: 'point',
      epoch: ((step + 1) * epochs) / steps,
      loss,
      ...(devF1 !== undefined && { devF1 }),
    });
    losses = [];
    // Lets messages leave, and a disconnect arrive.
    await new Promise(setImmediate);
  }
}

/** For a network that has no word features. */
export function noteUnusedDictionary({ request: { dictionary, preset }, report }: Job): void {
  if (!dictionary) return;
  report({
    type: 'note',
    text: {
      en: `This ${preset} network reads characters and their types only, so the dictionary does not affect its cuts. To use one, choose fast or accurate.`,
      ja: `この ${preset} のネットワークは文字と文字種だけを使うため、辞書は分割結果に影響しません。辞書を使うには fast か accurate を選んでください。`,
    },
  });
}
