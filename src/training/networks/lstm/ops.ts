import * as tf from '@tensorflow/tfjs-core';
import type { Packing } from '../../../model/networks/lstm/layer.ts';
import { even, loadMatrix, multiply, multiplyBack, RUN } from '../../backends/fixed-point.ts';
import { fusedOp, load, padded, run, save, take, zeros } from '../../backends/fused.ts';
import { indexes } from '../../core/ops.ts';

/** As in model/assembly/lstm.ts. */
const ACTIVATION_PARTS = 1024;

/**
 * One direction of an LSTM layer over the sentences of a packing. A separator's row is zero. The weights go from the
 * input and then the previous output, to the input, forget and output gates and the candidate.
 */
export const lstm = fusedOp<Packing>({
  stock([input, weights, bias], { order, counts }) {
    const [[rows, inputWidth], width] = [input.shape as number[], bias.size / 4];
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
    return tf.gather(tf.concat([...states, tf.zeros([1, width])]), indexes(places));
  },

  forward([input, weights, bias], { order, counts }) {
    const [[positions, inputWidth], [depth, columns]]: number[][] = [input.shape, weights.shape];
    const [width, matrix] = [columns / 4, loadMatrix(weights, false)];
    const shapes = [depth / 2, columns, width].map((size) => [order.length, size]);
    const [trace, output] = [shapes.map((shape) => padded(shape)), zeros(positions * width)];
    run.lstmForward(
      ...[load(input), inputWidth, load(order), load(counts), counts.length],
      ...[matrix.at, matrix.scale, load(bias), width, ...trace, output, width],
    );
    return [save(output, [positions, width]), ...trace.map((at, i) => save(at, shapes[i]))];
  },

  backward(dy, [input, weights, , , joined, gates, memories], { order, counts }) {
    const [[, inputWidth], [depth, columns]]: number[][] = [input.shape, weights.shape];
    const [width, rows, lanes] = [columns / 4, order.length, counts[0] + 1];
    const [matrix, dz] = [loadMatrix(weights, true), load(gates)];
    const fixed = take((Math.max(lanes, RUN) * columns) / 2);
    const [dx, dw, db] = [input.size, weights.size, columns].map(zeros);
    run.lstmBackward(
      ...[load(dy), inputWidth, load(order), load(counts), counts.length, rows],
      ...[matrix.at, matrix.scale, width, dz, load(memories)],
      ...[fixed, zeros(lanes * depth), zeros(lanes * width), dx],
    );
    run.sumRows(dz, rows, columns, db);
    const [x, room] = [load(joined), take((RUN * (depth + columns)) / 2)];
    // Gradients differ widely along a sentence, so each run of rows has a scale of its own.
    for (let first = 0; first < rows; first += RUN) {
      const count = even(Math.min(RUN, rows - first));
      const parts = ACTIVATION_PARTS * run.quantiseToFit(dz + 4 * first * columns, count * columns, fixed);
      run.addOuter(dw, x + 2 * first * depth, depth, fixed, depth, columns, count, 1 / parts, room);
    }
    return [save(dx, input.shape), save(dw, weights.shape), save(db, [columns])];
  },
});

/** The sum of -log softmax(input·weights + bias)[target], over the rows whose target is not -1. */
export const softmaxLoss = fusedOp<Int32Array>({
  stock([input, weights, bias], targets) {
    const wanted = tf.oneHot(indexes(targets), bias.size, 1, 0, 'float32');
    return tf.neg(tf.sum(tf.mul(wanted, tf.logSoftmax(tf.add(tf.matMul(input, weights), bias)))));
  },
  forward([input, weights, bias], targets) {
    const shape = [targets.length, bias.size];
    const scores = multiply(input, weights);
    return [tf.scalar(run.softmaxLoss(scores, load(bias), load(targets), ...shape)), save(scores, shape)];
  },
  backward: (dy, [input, weights, bias, , gradient]) =>
    multiplyBack(input, weights, bias, load(gradient)).map((tensor) => tf.mul(tensor, dy)),
});
