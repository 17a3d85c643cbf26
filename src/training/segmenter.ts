import * as tf from '@tensorflow/tfjs-core';
import { Decoder } from '../model/decoder.ts';
import { decodeModel, encodeModel, type ModelFile } from '../model/file.ts';
import type { Emitter } from '../model/types.ts';
import { TEACHERS_SAW, Vocabulary } from '../model/vocabulary.ts';
import type { Segmented } from '../text/gaps.ts';
import { KiremeError } from '../text/message.ts';
import { seededRandom } from '../text/random.ts';
import { countWords } from '../text/score.ts';
import { totalF1 } from '../text/statistics.ts';
import { intoBatches } from './core/batcher.ts';
import { batchOf, byLabels, examplesOf, rememberedExamplesOf, sampleOf } from './core/examples.ts';
import { fit, type Learner, type RunContext } from './core/loop.ts';
import { bmesLoss } from './core/ops.ts';
import { read } from './core/optimiser.ts';
import { withSilver } from './core/silver.ts';
import type { SegmenterInput, SegmenterLearner } from './core/task.ts';
import { cutRuleSections } from './cut-rules.ts';
import { packDictionary } from './dictionary.ts';
import { learnFields } from './fields.ts';
import { trainingKernel } from './kernel.ts';
import { collectKnownWords } from './known-words.ts';
import { LEARNERS } from './networks/index.ts';
import { checkOptions, descriptorOf } from './presets.ts';
import type { Trained, UpdateRequest } from './request.ts';
import type { Report } from './types.ts';

/** A model that is trained further keeps what its parent had from teachers and raw text. */
const INHERITED = ['mined', 'mined.classes', TEACHERS_SAW];

export function devF1Of(model: Pick<Decoder, 'cutAll'>, gold: readonly Segmented[]): number {
  const found = model.cutAll(gold.map(({ text }) => text));
  return totalF1(gold.map(({ gaps }, i) => countWords(gaps, found[i])));
}

async function lossOn(emitter: Emitter, gold: Segmented[]): Promise<number> {
  let sum = 0;
  for (const examples of intoBatches(examplesOf(gold), { batch: 20_000, weightOf: byLabels(0).weightOf })) {
    const batch = batchOf(examples, emitter.separators);
    const scores = new Float32Array(4 * batch.cells.length);
    emitter.score(batch.cells, scores);
    sum += await read(tf.tidy(() => bmesLoss([tf.tensor2d(scores, [batch.cells.length, 4])], batch)));
  }
  return sum;
}

function onDev(learner: SegmenterLearner, { dev, keepBest }: SegmenterInput): Learner['evaluate'] {
  if (!dev.length) return undefined;
  // The chart makes do with a sample.
  const gold = keepBest || learner.stopsEarly ? dev : sampleOf(dev);
  return async (optimiser) => {
    const emitter = learner.emitter(await optimiser.weights());
    const score = devF1Of(new Decoder(emitter), gold);
    return {
      score,
      shown: { devF1: score },
      loss: learner.stopsEarly ? await lossOn(emitter, gold) : undefined,
    };
  };
}

function noteUnused(
  input: SegmenterInput,
  learner: Learner,
  parent: ModelFile | undefined,
  report: Report,
): void {
  const { preset, dictionary } = input;
  const kept = parent?.info.preset ?? preset;
  if (kept !== preset) {
    const en = `Fine-tuning keeps the starting model's network, so this model is ${kept} too. Train from scratch to change it.`;
    const ja = `追加学習では元のモデルのネットワークを引き継ぐため、このモデルも ${kept} になります。変えるにはゼロから学習してください。`;
    report({ type: 'note', text: { en, ja } });
  }
  if (dictionary && !learner.embeddings) {
    const en = `This ${preset} network reads characters and their types only, so the dictionary does not affect its cuts. To use one, choose fast or accurate.`;
    const ja = `この ${preset} のネットワークは文字と文字種だけを使うため、辞書は切れ目に影響しません。辞書を使うには fast か accurate を選んでください。`;
    report({ type: 'note', text: { en, ja } });
  }
}

/** Trains the network of any preset, and makes a model file of it and its words. */
export async function trainSegmenter(
  input: SegmenterInput,
  run: RunContext,
  parent = input.from && decodeModel(input.from),
): Promise<Trained> {
  const { theta, ...options } = checkOptions(input.preset, { ...input.options, theta: input.theta }, parent);
  const changed = input.changed && new Set(input.changed);
  const gold = (changed ? rememberedExamplesOf : examplesOf)(input.train);
  const all = withSilver(gold, input.silver);
  if (!all.length && !input.changed) {
    const en = 'There is nothing to train on. Confirm some sentences, or import gold into the train split.';
    const ja = '学習に使えるデータがありません。文を確定するか、正解を train に取り込んでください。';
    throw new KiremeError({ en, ja }, 'no-training-data');
  }

  const lender = input.dictionaryOf && decodeModel(input.dictionaryOf);
  const { classNames, ...dictionary } = packDictionary(parent, input.dictionary, lender);
  const known = collectKnownWords(input.train, gold, parent, changed);
  const inherited = Object.entries(parent?.sections ?? {}).filter(([name]) => INHERITED.includes(name));
  const sections = {
    ...dictionary.sections,
    ...known.sections,
    ...Object.fromEntries(inherited),
    ...input.sections,
  };
  const kernel = trainingKernel();
  const learner = LEARNERS[descriptorOf(input.preset).network]({
    ...input,
    theta: theta as number | undefined,
    options,
    parent,
    inherits: known.inherits || INHERITED.some((name) => name in sections),
    examples: changed ? all.filter(({ sentence }) => changed.has(sentence)) : all,
    older: changed ? all.filter(({ sentence }) => !changed.has(sentence)) : [],
    vocabulary: new Vocabulary({ sections, classNames }, kernel),
    kernel,
    random: seededRandom(input.seed),
  });
  noteUnused(input, learner, parent, run.report);
  const {
    backend,
    epochs,
    sections: weights,
  } = await fit({ ...learner, evaluate: onDev(learner, input) }, input, run);

  // The published networks stay as their papers have them.
  const rules = learner.network.kind === 'window' ? cutRuleSections(input.train, parent, input.changed) : {};
  const cuts: ModelFile = {
    info: {
      preset: parent?.info.preset ?? input.preset,
      standard: input.standard,
      sentences: known.sentences,
      dictionaryWords: dictionary.words,
      calibration: parent?.info.calibration,
    },
    network: learner.network,
    classNames,
    sections: { ...sections, ...learner.sections, ...weights, ...rules },
  };
  const bytes = encodeModel(learnFields(cuts, { ...input, lender, report: run.report }, parent));
  return { bytes, backend, epochs, theta: learner.theta, options: learner.options };
}

export function updateSegmenter(request: UpdateRequest, run: RunContext): Promise<Trained> {
  const parent = decodeModel(request.from);
  return trainSegmenter({ ...request, preset: parent.info.preset, dev: [] }, run, parent);
}
