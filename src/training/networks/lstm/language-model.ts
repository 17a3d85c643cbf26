import * as tf from '@tensorflow/tfjs-core';
import type { NetworkHeader } from '../../../model/file.ts';
import { tiled } from '../../../model/fixed.ts';
import {
  type CharacterRows,
  DIRECTIONS,
  packingsOf,
  TYPE_ROWS,
  typeRowOf,
} from '../../../model/networks/lstm/layer.ts';
import { lookUp, lstm, softmaxLoss } from './ops.ts';
import type { Shapes, Tensors } from '../../core/adam.ts';

/** A forward and a backward character language model, which share their embeddings and their softmax. */
export interface LanguageModelShape extends NetworkHeader {
  kind: 'language-model';
  embedding: number;
  width: number;
  layers: number;
}

export function languageModelShapes({ embedding, width, layers }: LanguageModelShape, rows: number): Shapes {
  const shapes: Shapes = { characters: [rows, embedding], types: [TYPE_ROWS, embedding] };
  for (let i = 0; i < layers; i++) {
    for (const direction of DIRECTIONS) {
      shapes[`layer${i}.${direction}.weights`] = [(i ? width : embedding) + width, 4 * width];
      shapes[`layer${i}.${direction}.bias`] = [4 * width];
    }
  }
  return { ...shapes, 'softmax.weights': [rows, width], 'softmax.bias': [rows, 1] };
}

/** A character's embedding plus its type's. */
export const embed = ({ characters, types }: Tensors, rows: Int32Array, cells: Uint32Array): tf.Tensor2D =>
  tf.add(lookUp(characters, rows), lookUp(types, Int32Array.from(cells, typeRowOf)));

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
  const packings = packingsOf(cells);
  const input = embed(weights, rows, cells);
  const states = DIRECTIONS.map((direction) => {
    let state = input;
    for (let i = 0; i < layers; i++) {
      const name = `layer${i}.${direction}`;
      const output = lstm(state, weights[`${name}.weights`], weights[`${name}.bias`], packings[direction]);
      state = i ? tf.add(state, output) : output;
    }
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
  const bias = tf.reshape(lookUp(weights['softmax.bias'], candidates.rows), [-1]);
  return softmaxLoss(
    tf.concat(states),
    lookUp(weights['softmax.weights'], candidates.rows),
    tf.add(bias, tf.tensor1d(candidates.offsets)),
    targets,
  );
}
