import * as tf from '@tensorflow/tfjs-core';
import { tiled } from '../../../model/fixed.ts';
import { type CharacterRows, DIRECTIONS } from '../../../model/networks/lstm/layer.ts';
import type { Tensors } from '../../core/embeddings.ts';
import { lookUp } from '../../core/ops.ts';
import type { Shapes } from '../../core/optimiser.ts';
import type { LanguageModelShape } from './files.ts';
import { embed, recurrence, stackShapes } from './network.ts';
import { softmaxLoss } from './ops.ts';

export function languageModelShapes({ embedding, width, layers }: LanguageModelShape, rows: number): Shapes {
  const stack = Array.from({ length: layers }, (_, i) => [i ? width : embedding, width]);
  return {
    ...stackShapes(rows, embedding, stack),
    'softmax.weights': [rows, width],
    'softmax.bias': [rows, 1],
  };
}

/** The rows among which the softmax chooses, and what it adds to each one's score. */
export interface Candidates {
  rows: Int32Array;
  offsets: Float32Array;
}

function candidatesOf(rows: number[], offsetOf: (row: number) => number): Candidates {
  // The kernels take whole tiles, and the rows that fill the last one can never win.
  const size = tiled(rows.length);
  const candidates = { rows: new Int32Array(size), offsets: new Float32Array(size).fill(-1e4) };
  candidates.rows.set(rows);
  candidates.offsets.set(rows.map(offsetOf));
  return candidates;
}

/** The full softmax. */
export const everyRow = ({ size }: CharacterRows): Candidates =>
  candidatesOf([...Array(size).keys()], () => 0);

/**
 * A sampled softmax, a tenth as costly, whose sample is the batch's own characters. Each stands for as many as the
 * inverse of its chance to be in a batch, so the scores that it learns are those of the full softmax.
 * @param shares How much of the text each row makes up.
 */
export const rowsOfBatch = (rows: Int32Array, shares: Float64Array): Candidates =>
  candidatesOf([...new Set(rows)], (row) => -Math.log(1 - (1 - shares[row]) ** rows.length));

/**
 * The sum of -log P(the next cell) and of -log P(the cell before), over every character.
 * @param cells Sentences between separators; `rows` has their rows in the character table.
 */
export function languageModelLoss(
  { layers }: LanguageModelShape,
  weights: Tensors,
  cells: Uint32Array,
  rows: Int32Array,
  candidates: Candidates,
): tf.Scalar {
  const [input, recur] = [embed(weights, cells, rows), recurrence(weights, cells)];
  const states = DIRECTIONS.map((direction) => {
    let state = recur(input, 0, direction);
    for (let i = 1; i < layers; i++) state = tf.add(state, recur(state, i, direction));
    return state;
  });

  const columns = new Int32Array(weights.characters.shape[0]);
  for (let i = candidates.rows.length - 1; i >= 0; i--) columns[candidates.rows[i]] = i;
  const targets = new Int32Array(2 * cells.length).fill(-1);
  for (let i = 0; i < cells.length; i++) {
    if (!cells[i]) continue;
    targets[i] = columns[rows[i + 1]];
    targets[cells.length + i] = columns[rows[i - 1]];
  }
  const [classes, bias] = ['softmax.weights', 'softmax.bias'].map((name) =>
    lookUp([weights[name]], candidates.rows),
  );
  const offsets = tf.add(tf.reshape(bias, [-1]), tf.tensor1d(candidates.offsets));
  return softmaxLoss([tf.concat(states), tf.transpose(classes), offsets], targets);
}
