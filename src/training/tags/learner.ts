import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../model/file.ts';
import type { Region } from '../../model/kernel.ts';
import { BLOCK } from '../../model/lexicon.ts';
import { REACH } from '../../model/table.ts';
import { SEPARATOR, TAG_TABLE, WordFeatures } from '../../model/tag-features.ts';
import { columnsOf, type Head, headsOf, type TaggerHeader, TAGS_PREFIX } from '../../model/tag-file.ts';
import { denseNames } from '../../model/window.ts';
import { type Random, shuffle } from '../../text/random.ts';
import type { Learner } from '../loop.ts';
import { denseShapes, windowNetwork } from '../network.ts';
import { type AdamState, adamStep } from '../ops.ts';
import { paceAt } from '../schedule.ts';
import { LearningTable, type TableHome, type TableRecipe } from '../tables.ts';
import type { Example } from './examples.ts';
import { headsLoss } from './ops.ts';

export interface TagRecipe {
  header: TaggerHeader;
  epochs: number;
  /** Words in a batch. */
  batch: number;
  dropout: number;
  rate: number;
  decay: number;
  table: TableRecipe;
}

const GAP: Example = { keys: SEPARATOR, labels: [] };

export class TagLearner implements Omit<Learner, 'emitter'> {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  private readonly batches: Example[][][] = [];
  private readonly heads: Head[];
  private readonly table: LearningTable;
  private readonly features: WordFeatures;
  private readonly gate: Region<Float32Array>;
  private dense: AdamState[];

  /** @param weights The dense weights to start from, in the order of `denseNames`. */
  constructor(
    private readonly home: TableHome,
    private readonly recipe: TagRecipe,
    runs: Example[][],
    weights: Float32Array[],
    random: Random,
  ) {
    const { kernel, vocabulary } = home;
    const { header } = recipe;
    kernel.run.seedNoise(...[0, 1, 2, 3].map(() => random() * 2 ** 32));
    for (let epoch = 0; epoch < recipe.epochs; epoch++) {
      let size = Infinity;
      for (const run of shuffle([...runs], random)) {
        if (size >= recipe.batch) {
          this.batches.push([]);
          size = 0;
        }
        this.batches[this.batches.length - 1].push(run);
        size += run.length + 1;
      }
    }
    this.steps = this.batches.length;
    this.epochs = recipe.epochs;
    this.theta = recipe.table.dropout;
    this.heads = headsOf(header.combinations);

    const keys = kernel.copy(Uint32Array.from(runs.flatMap((run) => run.flatMap(({ keys }) => keys))));
    this.table = new LearningTable(home, TAG_TABLE, header.width, recipe.table, keys, random);
    this.features = new WordFeatures(vocabulary, this.table.table, header.width);
    this.gate = kernel.reserve(Float32Array, BLOCK * header.width);
    this.dense = denseShapes(header, columnsOf(this.heads)).map((size, i) => [
      tf.tensor(weights[i], size),
      tf.zeros(size),
      tf.zeros(size),
    ]);
  }

  async step(index: number): Promise<number> {
    const { features, recipe, gate } = this;
    const { run } = this.home.kernel;
    const { width } = recipe.header;
    const words = this.batches[index].flatMap((words) => [...words, GAP]);
    const size = words.length * width;
    const input = features.input.at + 4 * REACH * width;
    const pace = paceAt(index, this.steps);

    features.find(words.map(({ keys }) => keys));
    this.table.drop();
    features.sum();
    run.drawGate(features.cells.at, words.length, width, recipe.dropout, gate.at);
    const inputGate = gate.view.slice(0, size);
    run.multiplyEach(input, gate.at, size);
    const [results, dense] = tf.tidy(() => this.descend(words, index + 1, pace));
    tf.dispose(this.dense);
    this.dense = dense;
    const [loss, gradient] = await Promise.all(results.map((tensor) => tensor.data()));
    tf.dispose(results);

    features.input.view.set(gradient, REACH * width);
    gate.view.set(inputGate);
    run.multiplyEach(input, gate.at, size);
    this.table.update(features, index + 1, pace);
    return loss[0] / words.filter(({ labels }) => labels.length).length;
  }

  /** Ends the training. */
  async save(): Promise<Sections> {
    const values = await Promise.all(this.dense.map(([weights]) => weights.data<'float32'>()));
    tf.dispose(this.dense);
    const dense = denseNames(this.recipe.header).map((name, i) => [TAGS_PREFIX + name, values[i]] as const);
    return { ...Object.fromEntries(dense), ...this.table.save() };
  }

  /** Gives the loss with the input's gradient, and the dense weights' next state. */
  private descend(words: Example[], step: number, pace: number): [tf.Tensor[], AdamState[]] {
    const { features, recipe, gate, heads } = this;
    const { width, dilations } = recipe.header;
    const matrix = (values: Float32Array, first = 0) =>
      tf.tensor2d(values.slice(first * width, (first + words.length) * width), [words.length, width]);
    const gates = dilations.map(() => {
      this.home.kernel.run.drawGate(features.cells.at, words.length, width, recipe.dropout, gate.at);
      return matrix(gate.view);
    });
    const targets = new Int32Array(4 * words.length).fill(-1);
    words.forEach(({ labels }, row) =>
      labels.forEach((label, head) => (targets[4 * row + head] = heads[head].labels.indexOf(label))),
    );
    const nothing = tf.zeros<tf.Rank.R2>([words.length, columnsOf(heads)]);
    const lossOf = (input: tf.Tensor, ...dense: tf.Tensor[]) =>
      headsLoss(
        windowNetwork(recipe.header, dense, input as tf.Tensor2D, nothing, gates),
        targets,
        heads.map(({ size }) => size),
      );
    const { value, grads } = tf.valueAndGrads(lossOf)([
      matrix(features.input.view, REACH),
      ...this.dense.map(([weights]) => weights),
    ]);
    const dense = this.dense.map((state, i) =>
      adamStep(state, grads[i + 1], step, recipe.rate * pace, recipe.decay),
    );
    return [[value, grads[0]], dense];
  }
}
