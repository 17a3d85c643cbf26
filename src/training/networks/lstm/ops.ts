import * as tf from '@tensorflow/tfjs-core';
import type { Packing } from '../../../model/networks/lstm/layer.ts';
import { isFused, runFused } from '../../core/ops.ts';

// As in ../ops.ts, stock ops define each op, and `wasm` runs a fused kernel in their place (simd.ts).

const indexes = (values: Int32Array): tf.Tensor1D => tf.tensor1d(values, 'int32');

/** The rows of a table with these numbers. */
export function lookUp(table: tf.Tensor, numbers: Int32Array): tf.Tensor2D {
  const rows = indexes(numbers);
  if (!isFused('LookUp')) return tf.gather(table as tf.Tensor2D, rows);
  return tf.customGrad((_, save) => {
    (save as tf.GradSaveFunc)([rows]);
    return {
      value: runFused<tf.Tensor2D>('LookUp', { table, rows }),
      gradFunc: (dy: tf.Tensor2D, [rows]: tf.Tensor[]) =>
        runFused<tf.Tensor>('LookUpGrad', { dy, rows }, { size: table.shape[0] }),
    };
  })(table);
}

function stockLstm(input: tf.Tensor2D, weights: tf.Tensor, bias: tf.Tensor, { order, counts }: Packing) {
  const [rows, inputWidth] = input.shape;
  const width = bias.size / 4;
  const [fromInput, fromState] = tf.split(weights, [inputWidth, width]);
  const sums = tf.add(tf.matMul(tf.gather(input, indexes(order)), fromInput), bias);
  let state: tf.Tensor = tf.zeros([counts[0], width]);
  let memory = state;
  // A split into one part has no gradient.
  const states = (counts.length > 1 ? tf.split(sums, [...counts]) : [sums]).map((sum, step) => {
    if (counts[step] < state.shape[0])
      [state, memory] = [state, memory].map((all) => tf.slice(all, 0, counts[step]));
    const [gates, candidate] = tf.split(tf.add(sum, tf.matMul(state, fromState)), [3 * width, width], 1);
    const [admit, forget, emit] = tf.split(tf.sigmoid(gates), 3, 1);
    memory = tf.add(tf.mul(forget, memory), tf.mul(admit, tf.tanh(candidate)));
    return (state = tf.mul(emit, tf.tanh(memory)));
  });
  const places = new Int32Array(rows).fill(order.length);
  order.forEach((position, i) => (places[position] = i));
  return tf.gather(tf.concat([...states, tf.zeros([1, width])]), indexes(places)) as tf.Tensor2D;
}

/**
 * One direction of an LSTM layer over the sentences of `packing`. A separator's row is zero.
 * @param weights From the input and then the previous output, to the input, forget and output gates and the candidate.
 */
export function lstm(input: tf.Tensor2D, weights: tf.Tensor, bias: tf.Tensor, packing: Packing): tf.Tensor2D {
  if (!isFused('Lstm')) return stockLstm(input, weights, bias, packing);
  return tf.customGrad((_input, _weights, _bias, save) => {
    const [order, counts] = [packing.order, packing.counts].map(indexes);
    const [value, ...trace] = runFused<tf.Tensor[]>('Lstm', { input, weights, bias, order, counts });
    (save as tf.GradSaveFunc)([weights, order, counts, ...trace]);
    return {
      value: value as tf.Tensor2D,
      gradFunc: (dy: tf.Tensor2D, [weights, order, counts, joined, gates, memories]: tf.Tensor[]) =>
        runFused<tf.Tensor[]>('LstmGrad', { dy, weights, order, counts, joined, gates, memories }),
    };
  })(input, weights, bias);
}

/** The sum of -log softmax(input·classesᵀ + bias)[target], over the rows whose target is not -1. */
export function softmaxLoss(
  input: tf.Tensor2D,
  classes: tf.Tensor2D,
  bias: tf.Tensor1D,
  right: Int32Array,
): tf.Scalar {
  const targets = indexes(right);
  if (!isFused('SoftmaxLoss')) {
    const scores = tf.add(tf.matMul(input, classes, false, true), bias);
    const wanted = tf.oneHot(targets, bias.size, 1, 0, 'float32');
    return tf.neg(tf.sum(tf.mul(wanted, tf.logSoftmax(scores))));
  }
  return tf.customGrad((_input, _classes, _bias, save) => {
    const [value, scores] = runFused<tf.Tensor[]>('SoftmaxLoss', { input, classes, bias, targets });
    (save as tf.GradSaveFunc)([input, classes, scores]);
    return {
      value: value as tf.Scalar,
      gradFunc: (dy: tf.Scalar, [input, classes, scores]: tf.Tensor[]) =>
        runFused<tf.Tensor[]>('SoftmaxLossGrad', { dy, input, classes, scores }),
    };
  })(input, classes, bias);
}
