import * as tf from '@tensorflow/tfjs-core';
import {
  emptyTensor,
  floats,
  fusedOp,
  load,
  padded,
  run,
  save,
  take,
  valuesOf,
  zeros,
} from '../backends/fused.ts';
import type { Batch } from './examples.ts';

// The ops that the networks share. The widths of their matrices are multiples of 4.

export const indexes = (values: Int32Array | number[]): tf.Tensor1D => tf.tensor1d(values, 'int32');

/** The rows of a table that have these numbers. */
export const lookUp = fusedOp<Int32Array>({
  stock: ([table], numbers) => tf.gather(table, indexes(numbers)),
  forward([table], numbers) {
    const [, width] = table.shape as number[];
    const output = emptyTensor([numbers.length, width]);
    const [from, to] = [table, output].map(valuesOf);
    numbers.forEach((row, i) => to.set(from.subarray(row * width, (row + 1) * width), i * width));
    return [output];
  },
  backward(dy, [table], numbers) {
    const [, width] = table.shape as number[];
    const gradient = emptyTensor(table.shape);
    const [from, to] = [valuesOf(dy), valuesOf(gradient).fill(0)];
    for (let i = 0, at = 0; i < numbers.length; i++) {
      for (let j = numbers[i] * width, end = j + width; j < end; j++) to[j] += from[at++];
    }
    return [gradient];
  },
});

/** It drops a share of the units, and all of a separator's. Equal seeds drop the same ones on every back end. */
export interface Dropout {
  cells: Uint32Array;
  share: number;
  seeds: number[];
}

/** The address of dropout's factors. */
export function drawMask({ cells, share, seeds }: Dropout, [rows, width]: number[]): number {
  const mask = take(rows * width);
  run.seedNoise(...seeds);
  run.drawMask(load(cells), rows, width, share, mask);
  return mask;
}

export const maskTensor = (dropout: Dropout, { shape, size }: tf.Tensor): tf.Tensor =>
  tf.tensor(floats(drawMask(dropout, shape), size).slice(), shape);

function masked(values: tf.Tensor, dropout: Dropout): tf.Tensor[] {
  const at = load(values);
  run.multiplyEach(at, drawMask(dropout, values.shape), values.size);
  return [save(at, values.shape)];
}

export const drop = fusedOp<Dropout>({
  stock: ([input], dropout) => tf.mul(input, maskTensor(dropout, input)),
  forward: ([input], dropout) => masked(input, dropout),
  backward: (dy, _, dropout) => masked(dy, dropout),
});

export const inFours = (rows: number): number => Math.ceil(rows / 4) * 4;

/** For y = x·w, where x and dy have `rows` rows: adds the gradients of x and w to `dx` and `dw`. */
export function addProductGradients(
  [x, w, dy, dx, dw]: number[],
  rows: number,
  from: number,
  to: number,
): void {
  const transposed = take(from * to);
  run.transpose(w, from, to, transposed);
  run.multiply(dx, dy, transposed, inFours(rows), from, to, to, 1);
  run.multiply(dw, x, dy, from, to, rows, 1, from);
}

/** base + input·weights + bias. */
export const dense = fusedOp({
  stock: ([base, input, weights, bias]) => tf.add(base, tf.add(tf.matMul(input, weights), bias)),
  forward([base, input, weights, bias]) {
    const [[rows], [from, to]]: number[][] = [input.shape, weights.shape];
    const y = padded(base.shape);
    run.repeatRow(load(bias), rows, to, y);
    run.sumRows(load(base), 1, rows * to, y);
    run.multiply(y, load(input), load(weights), inFours(rows), to, from, from, 1);
    return [save(y, base.shape)];
  },
  backward(dy, [, input, weights]) {
    const [[rows], [from, to]]: number[][] = [input.shape, weights.shape];
    const [dz, dx, dw, db] = [load(dy), zeros(inFours(rows) * from), zeros(from * to), zeros(to)];
    addProductGradients([load(input), load(weights), dz, dx, dw], rows, from, to);
    run.sumRows(dz, rows, to, db);
    return [tf.clone(dy), save(dx, input.shape), save(dw, weights.shape), save(db, [to])];
  },
});

/** The backward kernel of a loss whose forward kernel also gave its gradient. */
export const scaleGradient = (dy: tf.Tensor, saved: tf.Tensor[]): tf.Tensor[] => [tf.mul(saved.at(-1)!, dy)];

/** The sum over cells of -log P(an allowed label), and of the KL divergence from the soft labels, if any. */
export const bmesLoss = fusedOp<Pick<Batch, 'allowed' | 'soft'>>({
  stock([scores], { allowed, soft }) {
    const right = tf.add(scores, tf.mul(tf.sub(tf.tensor(allowed, scores.shape), 1), 1e4));
    const all = tf.logSumExp(scores, 1);
    const loss = tf.sum(tf.sub(all, tf.logSumExp(right, 1)));
    if (!soft) return loss;
    const wanted = tf.tensor(soft, scores.shape);
    const logRatio = tf.sub(tf.log(tf.add(wanted, 1e-20)), tf.sub(scores, tf.expandDims(all, 1)));
    return tf.add(loss, tf.sum(tf.mul(wanted, logRatio)));
  },
  forward([scores], { allowed, soft }) {
    const [x, [rows], gradient] = [load(scores), scores.shape, take(scores.size)];
    const hard = run.bmesLoss(x, load(allowed), rows, gradient);
    const loss = hard + (soft ? run.divergence(x, load(soft), rows, gradient) : 0);
    return [tf.scalar(loss), save(gradient, scores.shape)];
  },
  backward: scaleGradient,
});
