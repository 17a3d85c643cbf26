import * as tf from '@tensorflow/tfjs-core';
import { TYPE_BITS, UNSEEN } from '../model/cells.ts';
import { Features } from '../model/features.ts';
import { sectionOf, type Sections } from '../model/file.ts';
import type { Region } from '../model/kernel.ts';
import { BLOCK } from '../model/lexicon.ts';
import { REACH } from '../model/table.ts';
import type { Emitter } from '../model/types.ts';
import { denseNames, separatorsOf, WindowEmitter } from '../model/window.ts';
import { type Random, seededRandom } from '../text/random.ts';
import { tally } from './known.ts';
import { fit, type Fitted, type Job, type Learner } from './loop.ts';
import { denseShapes, initialWeights, windowNetwork } from './network.ts';
import { type AdamState, adamStep, tagLoss } from './ops.ts';
import { type Batch, batchOf, type Piece } from './pieces.ts';
import { type Recipe, recipeFor } from './recipes.ts';
import { freshPieces, paceAt, planBatches } from './schedule.ts';
import { LearningTable } from './tables.ts';

class WindowLearner implements Learner {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  private readonly random: Random;
  private readonly batches: Piece[][];
  private readonly tables: LearningTable[];
  private readonly features: Features;
  private readonly inputGate: Region<Float32Array>;
  private readonly layerGate: Region<Float32Array>;
  private dense: AdamState[];

  constructor(
    private readonly job: Job,
    private readonly recipe: Recipe,
  ) {
    const { kernel, parent, request } = job;
    const { shape } = recipe;
    const random = (this.random = seededRandom(request.seed));
    kernel.run.seedNoise(...[0, 1, 2, 3].map(() => random() * 2 ** 32));
    this.batches = planBatches(job, recipe, random);
    this.steps = this.batches.length;
    this.epochs = recipe.epochs;
    this.theta = recipe.theta;

    const text = kernel.copy(batchOf(freshPieces(job), REACH).cells);
    this.tables = shape.tables.map(
      (table) => new LearningTable(job, table, shape.width, recipe.tables(table), text, random),
    );
    this.features = new Features(
      job.vocabulary,
      this.tables.map(({ table }) => table),
      shape.width,
    );
    this.inputGate = kernel.reserve(Float32Array, BLOCK * shape.width);
    this.layerGate = kernel.reserve(Float32Array, BLOCK * shape.width);
    const names = denseNames(shape);
    this.dense = denseShapes(shape).map((size, i) => {
      const values = parent
        ? sectionOf(parent.sections, names[i], Float32Array)
        : initialWeights(size, random);
      return [tf.tensor(values, size), tf.zeros(size), tf.zeros(size)];
    });
  }

  async step(index: number): Promise<number> {
    const { features, recipe } = this;
    const { run } = this.job.kernel;
    const { shape } = recipe;
    const batch = batchOf(this.batches[index], separatorsOf(shape));
    const count = batch.cells.length;
    const size = count * shape.width;
    const input = features.input.at + 4 * REACH * shape.width;
    const pace = paceAt(index, this.steps);

    this.extract(batch);
    run.drawGate(features.cells.at, count, shape.width, recipe.inputDropout, this.inputGate.at);
    run.multiplyEach(input, this.inputGate.at, size);
    const [results, dense] = tf.tidy(() => this.descend(batch, index + 1, pace));
    tf.dispose(this.dense);
    this.dense = dense;
    const [loss, inputGradient, scoresGradient] = await Promise.all(results.map((tensor) => tensor.data()));
    tf.dispose(results);

    for (const [sums, gradient, stride] of [
      [features.input.view, inputGradient, shape.width],
      [features.scores.view, scoresGradient, 4],
    ] as const) {
      sums.fill(0, 0, REACH * stride).fill(0, (REACH + count) * stride, (2 * REACH + count) * stride);
      sums.set(gradient, REACH * stride);
    }
    run.multiplyEach(input, this.inputGate.at, size);
    for (const table of this.tables) table.update(features, index + 1, pace);
    return loss[0] / batch.labelled;
  }

  async emitter(): Promise<Emitter> {
    return new WindowEmitter(this.recipe.shape, this.features, await this.denseSections());
  }

  /** Ends the training. */
  async save(): Promise<Sections> {
    const sections = Object.assign(await this.denseSections(), ...this.tables.map((table) => table.save()));
    tf.dispose(this.dense);
    return sections as Sections;
  }

  private extract(batch: Batch): void {
    const { features, random, theta } = this;
    features.findWords(batch.cells, (count) => this.classifyKnown(batch, count));
    // UNK scaling: a masked character keeps only its type, and takes its n-grams with it.
    const cells = features.cells.view;
    for (let i = 0; i < batch.cells.length; i++) {
      if (cells[i] && random() < theta) cells[i] = (cells[i] & TYPE_BITS) | UNSEEN;
    }
    features.findGrams();
    for (const table of this.tables) table.drop();
    features.sum();
  }

  /** A sentence's own words must not count as known, or the network would learn to trust them blindly. */
  private classifyKnown({ pieces, starts }: Batch, count: number): void {
    const counts = this.job.vocabulary.counts.view;
    const matches = this.job.vocabulary.known.matches.view;
    let to = 0;
    pieces.forEach((piece, i) => {
      const from = to;
      while (to < count && matches[3 * to] < starts[i] + piece.cells.length) to++;
      if (piece.silver) return this.features.classifyKnown(from, to);
      // Classifying overwrites the words' numbers.
      const own = matches.slice(3 * from, 3 * to);
      tally(counts, own, piece, starts[i], -1);
      this.features.classifyKnown(from, to);
      tally(counts, own, piece, starts[i], 1);
    });
  }

  /** Gives the loss with the gradients of the two sums, and the dense weights' next state. */
  private descend({ cells, allowed, taught }: Batch, step: number, pace: number): [tf.Tensor[], AdamState[]] {
    const { features, recipe, layerGate } = this;
    const { shape } = recipe;
    const matrix = (values: Float32Array, columns: number, first = 0) =>
      tf.tensor2d(values.subarray(first * columns, (first + cells.length) * columns), [
        cells.length,
        columns,
      ]);
    const gates = shape.dilations.map(() => {
      this.job.kernel.run.drawGate(
        features.cells.at,
        cells.length,
        shape.width,
        recipe.layerDropout,
        layerGate.at,
      );
      // A copy, since the native back end reads the array only after the next gate has been drawn into it.
      return matrix(layerGate.view.slice(0, cells.length * shape.width), shape.width);
    });
    const lossOf = (input: tf.Tensor, linear: tf.Tensor, ...dense: tf.Tensor[]) =>
      tagLoss(
        windowNetwork(shape, dense, input as tf.Tensor2D, linear as tf.Tensor2D, gates),
        matrix(allowed, 4),
        taught && matrix(taught, 4),
      );
    const { value, grads } = tf.valueAndGrads(lossOf)([
      matrix(features.input.view, shape.width, REACH),
      matrix(features.scores.view, 4, REACH),
      ...this.dense.map(([weights]) => weights),
    ]);
    const dense = this.dense.map((state, i) =>
      adamStep(state, grads[i + 2], step, recipe.rate * pace, recipe.decay),
    );
    return [[value, grads[0], grads[1]], dense];
  }

  private async denseSections(): Promise<Sections> {
    const values = await Promise.all(this.dense.map(([weights]) => weights.data<'float32'>()));
    return Object.fromEntries(denseNames(this.recipe.shape).map((name, i) => [name, values[i]]));
  }
}

/** A small model that owes nothing to other data is retrained within a second, and gains more than from an update. */
const isQuickToRedo = ({ request, inherits, pieces }: Job): boolean =>
  request.fresh !== undefined &&
  request.preset === 'fast' &&
  !inherits &&
  pieces.length > 0 &&
  pieces.reduce((sum, { cells }) => sum + cells.length, 0) < 20_000;

/** Trains the network of `fast` or `accurate`. */
export async function trainWindow(given: Job): Promise<Fitted> {
  const job = isQuickToRedo(given)
    ? { ...given, parent: undefined, request: { ...given.request, fresh: undefined } }
    : given;
  const kept = job.parent?.info.preset;
  if (kept && kept !== job.request.preset) {
    const en = `Fine-tuning keeps the starting model's network, so this model is ${kept} too. Train from scratch to change it.`;
    const ja = `追加学習では元のモデルのネットワークを引き継ぐため、このモデルも ${kept} になります。変えるにはゼロから学習してください。`;
    job.report({ type: 'note', text: { en, ja } });
  }
  const recipe = recipeFor(job);
  const learner = new WindowLearner(job, recipe);
  await fit(learner, job);
  return {
    network: recipe.shape,
    sections: await learner.save(),
    theta: recipe.theta,
    epochs: recipe.epochs,
  };
}
