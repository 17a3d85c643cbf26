import type * as tf from '@tensorflow/tfjs-core';
import { packMatrix } from '../../model/fixed.ts';
import { load, padded, run, save, take, zeros } from './fused.ts';

// Products of 16-bit integers, for fused kernels. They are twice as quick as floats. Widths are multiples of 16.

/** Integers, two to a float's room, each the real value times `scale`. */
interface Fixed {
  at: number;
  scale: number;
}

/** Rows that `addOuter` takes in one go. */
export const RUN = 128;

export const even = (rows: number): number => rows + (rows & 1);

/** Converts a padded matrix in place. */
const toFixed = (at: number, [rows, columns]: number[]): Fixed => ({
  at,
  scale: run.quantiseToFit(at, even(rows) * columns, at),
});

/** A matrix of weights, or its transpose, ready for `multiplyFixed`. */
export function loadMatrix(matrix: tf.Tensor, transposed: boolean): Fixed {
  let [rows, columns] = matrix.shape;
  let values = load(matrix);
  if (transposed) {
    run.transpose(values, rows, columns, (values = take(rows * columns)));
    [rows, columns] = [columns, rows];
  }
  const at = take((rows * columns) / 2);
  return { at, scale: packMatrix(run, values, rows, columns, at) };
}

function product(x: Fixed, rows: number, weights: tf.Tensor, transposed: boolean): number {
  const [from, to] = transposed ? weights.shape.toReversed() : weights.shape;
  const [matrix, result] = [loadMatrix(weights, transposed), padded([rows, to])];
  run.multiplyFixed(result, x.at, from, matrix.at, rows, to, from, 1 / (x.scale * matrix.scale));
  return result;
}

/** The address of input·weights, as floats. */
export const multiply = (input: tf.Tensor, weights: tf.Tensor): number =>
  product(toFixed(load(input), input.shape), input.shape[0], weights, false);

/** The gradients of the three, from that of input·weights + bias, which it loses. A short bias is the first columns'. */
export function multiplyBack(
  input: tf.Tensor,
  weights: tf.Tensor,
  bias: tf.Tensor,
  gradient: number,
): tf.Tensor[] {
  const [[rows], [from, to]]: number[][] = [input.shape, weights.shape];
  const [dw, db, room] = [zeros(from * to), zeros(to), take((RUN * (from + to)) / 2)];
  run.sumRows(gradient, rows, to, db);
  const [x, dy] = [toFixed(load(input), input.shape), toFixed(gradient, [rows, to])];
  run.addOuter(dw, x.at, from, dy.at, from, to, even(rows), 1 / (x.scale * dy.scale), room);
  return [save(product(dy, rows, weights, true), input.shape), save(dw, weights.shape), save(db, bias.shape)];
}
