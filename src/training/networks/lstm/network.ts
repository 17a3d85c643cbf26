import * as tf from '@tensorflow/tfjs-core';
import { DIRECTIONS, packingsOf, TYPE_ROWS, typeRowOf } from '../../../model/networks/lstm/layer.ts';
import { inputWidthOf, type LstmShape } from '../../../model/networks/lstm/shape.ts';
import type { Random } from '../../../text/random.ts';
import type { Tensors } from '../../core/embeddings.ts';
import { dense, drop, lookUp } from '../../core/ops.ts';
import { randomWeights, type Shapes } from '../../core/optimiser.ts';
import { drawSeeds } from '../../kernel.ts';
import { lstm } from './ops.ts';

const DROPOUT = { embeddings: 0.1, states: 0.3 };

/** Half a layer's width, which saves time; at the paper's 1,024 as wide as a layer, as there. */
export const embeddingWidth = (width: number): number => (width < 1024 ? Math.ceil(width / 32) * 16 : width);

/** The shapes of the embeddings of so many characters, and of layers with these widths of input and output. */
export function stackShapes(rows: number, embedding: number, layers: number[][]): Shapes {
  const shapes: Shapes = { characters: [rows, embedding], types: [TYPE_ROWS, embedding] };
  layers.forEach(([input, width], i) => {
    for (const direction of DIRECTIONS) {
      shapes[`layer${i}.${direction}.weights`] = [input + width, 4 * width];
      shapes[`layer${i}.${direction}.bias`] = [4 * width];
    }
  });
  return shapes;
}

export function lstmShapes(shape: LstmShape, rows: number): Shapes {
  const layers = shape.layers.map(({ width }, i) => [inputWidthOf(shape, i), width]);
  const output = { 'output.weights': [2 * layers.at(-1)![1], 4], 'output.bias': [4] };
  return { ...stackShapes(rows, shape.embedding, layers), ...output };
}

/** What a weight starts as when nothing gives it a value. */
export function randomValues(shape: number[], name: string, random: Random): Float32Array {
  if (name === 'characters' || name === 'types')
    return new Float32Array(shape[0] * shape[1]).map(() => random() - 0.5);
  const values = randomWeights(shape, random);
  // An open forget gate lets the first gradients reach back through a sentence.
  return /^layer.*bias$/.test(name) ? values.fill(1, shape[0] / 4, shape[0] / 2) : values;
}

/** A character's embedding plus its type's. `rows` has the cells' rows in the character table. */
export const embed = ({ characters, types }: Tensors, cells: Uint32Array, rows: Int32Array): tf.Tensor2D =>
  tf.add(lookUp([characters], rows), lookUp([types], Int32Array.from(cells, typeRowOf)));

/** Runs one direction of a layer over the sentences in `cells`. */
export function recurrence(weights: Tensors, cells: Uint32Array) {
  const packings = packingsOf(cells);
  return (input: tf.Tensor, layer: number, direction: (typeof DIRECTIONS)[number]): tf.Tensor2D => {
    const name = `layer${layer}.${direction}`;
    return lstm([input, weights[`${name}.weights`], weights[`${name}.bias`]], packings[direction]);
  };
}

/**
 * The BiLSTM: from sentences between separators to four label scores for each cell.
 * @param random Draws the dropout. Without it there is none.
 */
export function lstmScores(
  { layers, frozen }: LstmShape,
  weights: Tensors,
  cells: Uint32Array,
  rows: Int32Array,
  random?: Random,
): tf.Tensor2D {
  const [embeddings, recur] = [embed(weights, cells, rows), recurrence(weights, cells)];
  const dropout = (values: tf.Tensor, share: number, layer = Infinity) =>
    random && layer >= frozen.layers ? drop([values], { cells, share, seeds: drawSeeds(random) }) : values;
  const top = layers.reduce<tf.Tensor>((below, { embedded, residual }, i) => {
    const parts = i ? [dropout(below, DROPOUT.states, i)] : [];
    if (embedded) parts.push(dropout(embeddings, DROPOUT.embeddings, i));
    const input = tf.concat(parts, 1);
    const states = tf.concat(
      DIRECTIONS.map((direction) => recur(input, i, direction)),
      1,
    );
    return residual ? tf.add(below, states) : states;
  }, embeddings);
  const output = [weights['output.weights'], weights['output.bias']];
  return dense([tf.zeros([cells.length, 4]), dropout(top, DROPOUT.states), ...output]);
}
