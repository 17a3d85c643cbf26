import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../../model/file.ts';
import { BLOCK } from '../../../model/lexicon.ts';
import { inputWidthOf, type LstmShape } from '../../../model/networks/lstm/shape.ts';
import { type CharacterRows, DIRECTIONS, packingsOf, TYPE_ROWS } from '../../../model/networks/lstm/layer.ts';
import type { Random } from '../../../text/random.ts';
import type { TagLoss } from '../../core/batch-loss.ts';
import { Dropout } from '../../core/dropout.ts';
import { seedNoise, trainingKernel } from '../../kernel.ts';
import { project } from '../../core/ops.ts';
import { embed } from './language-model.ts';
import { lstm } from './ops.ts';
import { type Descent, type Shapes, sparingBiases, type Tensors, Weights } from '../../core/adam.ts';

/** A tagger before training. */
export interface Start {
  shape: LstmShape;
  characters: CharacterRows;
  values: Sections;
}

/** How a tagger learns. */
export interface Regimen {
  /** Of the embeddings, and of each layer's states. */
  dropout: { embeddings: number; states: number };
  /** The peak learning rates of the softmax, and of all below it. */
  rates: { output: number; body: number };
  decay: number;
}

export function taggerShapes(shape: LstmShape, rows: number): Shapes {
  const { embedding, layers } = shape;
  const shapes: Shapes = { characters: [rows, embedding], types: [TYPE_ROWS, embedding] };
  layers.forEach(({ width }, i) => {
    for (const direction of DIRECTIONS) {
      shapes[`layer${i}.${direction}.weights`] = [inputWidthOf(shape, i) + width, 4 * width];
      shapes[`layer${i}.${direction}.bias`] = [4 * width];
    }
  });
  return { ...shapes, 'output.weights': [2 * layers[layers.length - 1].width, 4], 'output.bias': [4] };
}

type Drop = (values: tf.Tensor2D, what: keyof Regimen['dropout']) => tf.Tensor2D;
const keepAll: Drop = (values) => values;

/**
 * The BiLSTM tagger: from sentences between separators to four tag scores for each cell.
 * @param rows The cells' rows in the character table.
 */
export function taggerNetwork(
  { layers, frozen }: LstmShape,
  weights: Tensors,
  cells: Uint32Array,
  rows: Int32Array,
  dropout = keepAll,
): tf.Tensor2D {
  const packings = packingsOf(cells);
  const embeddings = embed(weights, rows, cells);
  const top = layers.reduce((below, { embedded, residual }, i) => {
    const drop = i < frozen.layers ? keepAll : dropout;
    const parts = [
      ...(i ? [drop(below, 'states')] : []),
      ...(embedded ? [drop(embeddings, 'embeddings')] : []),
    ];
    const input = tf.concat(parts, 1);
    const sides = DIRECTIONS.map((side) =>
      lstm(input, weights[`layer${i}.${side}.weights`], weights[`layer${i}.${side}.bias`], packings[side]),
    );
    return residual ? tf.add<tf.Tensor2D>(below, tf.concat(sides, 1)) : tf.concat(sides, 1);
  }, embeddings);
  return project(
    tf.zeros([cells.length, 4]),
    dropout(top, 'states'),
    weights['output.weights'],
    weights['output.bias'],
  );
}

/** A BiLSTM tagger in training. A batch is up to `BLOCK` cells: sentences, with a separator around each. */
export class Tagger {
  readonly shape: LstmShape;
  private readonly characters: CharacterRows;
  private readonly weights: Weights;
  private readonly kernel = trainingKernel();
  private readonly cells = this.kernel.reserve(Uint32Array, BLOCK);
  private readonly dropout: Dropout;

  constructor(
    { shape, characters, values }: Start,
    private readonly regimen: Regimen,
    random: Random,
  ) {
    this.shape = shape;
    this.characters = characters;
    this.weights = new Weights(taggerShapes(shape, characters.size), values);
    const widest = Math.max(shape.embedding, ...shape.layers.map(({ width }) => 2 * width));
    this.dropout = new Dropout(this.kernel, this.cells, widest);
    seedNoise(this.kernel, random);
  }

  /** Takes a step at `pace` times the peak rates. `inputs` are as for `Weights.descend`. */
  learn(cells: Uint32Array, lossOf: TagLoss, pace: number, inputs?: tf.Tensor[]): Promise<Descent> {
    const { shape, regimen } = this;
    const rows = this.characters.rowsOf(cells);
    this.cells.view.set(cells);
    const drop: Drop = (values, what) =>
      tf.mul(values, this.dropout.draw(values.shape, regimen.dropout[what]));
    return this.weights.descend(
      (weights) => lossOf(taggerNetwork(shape, weights, cells, rows, drop)),
      (name) => sparingBiases(name, pace * this.rateOf(name), regimen.decay),
      inputs,
    );
  }

  /** The network's part of a model file. */
  async sections(): Promise<Sections> {
    return { alphabet: this.characters.characters, ...(await this.weights.sections()) };
  }

  dispose(): void {
    this.weights.dispose();
  }

  private rateOf(name: string): number {
    const { frozen } = this.shape;
    const { output, body } = this.regimen.rates;
    if (name.startsWith('output')) return output;
    const layer = /^layer(\d+)/.exec(name);
    return (layer ? Number(layer[1]) < frozen.layers : frozen.embeddings) ? 0 : body;
  }
}
