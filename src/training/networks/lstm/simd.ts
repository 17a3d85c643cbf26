import type * as tf from '@tensorflow/tfjs-core';
import { packMatrix } from '../../../model/fixed.ts';
import type { Frame, Fused } from '../../backends/simd.ts';

// The fused kernels of ops.ts. They multiply 16-bit integers, two to a word of the frame. Widths are multiples of 16.

/** As in model/assembly/lstm.ts. */
const ACTIVATION_PARTS = 1024;
/** Rows of a gradient that share a scale, and that `addOuter` takes in one go. */
const RUN = 128;

const even = (rows: number): number => rows + (rows & 1);

/** A matrix of weights, or its transpose, ready for `multiplyFixed`. */
function loadMatrix(frame: Frame, matrix: tf.TensorInfo, transposed: boolean): { at: number; scale: number } {
  let [rows, columns] = matrix.shape;
  let floats = frame.load(matrix);
  if (transposed) {
    frame.run.transpose(floats, rows, columns, (floats = frame.take(rows * columns)));
    [rows, columns] = [columns, rows];
  }
  const at = frame.take((rows * columns) / 2);
  return { at, scale: packMatrix(frame.run, floats, rows, columns, at) };
}

function loadActivations(frame: Frame, input: tf.TensorInfo): number {
  const [rows, width] = input.shape;
  const at = frame.load(input);
  frame.run.quantise(at, even(rows) * width, ACTIVATION_PARTS, at);
  return at;
}

export const LSTM_KERNELS: Record<string, Fused> = {
  LookUp(frame, { table, rows }) {
    const [, width] = table.shape;
    const output = frame.backend.makeOutput([rows.shape[0], width], 'float32');
    const [from, numbers, to] = [table, rows, output].map((tensor) =>
      frame.backend.typedArrayFromHeap(tensor),
    );
    numbers.forEach((row, i) => to.set(from.subarray(row * width, (row + 1) * width), i * width));
    return output;
  },

  LookUpGrad(frame, { dy, rows }, { size }) {
    const [, width] = dy.shape;
    const output = frame.backend.makeOutput([size, width], 'float32');
    const [from, numbers, to] = [dy, rows, output].map((tensor) => frame.backend.typedArrayFromHeap(tensor));
    to.fill(0);
    for (let i = 0, at = 0; i < numbers.length; i++) {
      for (let j = numbers[i] * width, end = j + width; j < end; j++) to[j] += from[at++];
    }
    return output;
  },

  Lstm(frame, { input, weights, bias, order, counts }) {
    const [positions, inputWidth] = input.shape;
    const [depth, columns] = weights.shape;
    const [rows] = order.shape;
    const width = columns / 4;
    const matrix = loadMatrix(frame, weights, false);
    const shapes = [depth / 2, columns, width].map((size) => [rows, size]);
    const trace = shapes.map((shape) => frame.padded({ shape }));
    const output = frame.zeros(positions * width);
    frame.run.lstmForward(
      ...[frame.load(input), inputWidth, frame.load(order), frame.load(counts), counts.shape[0]],
      ...[matrix.at, matrix.scale, frame.load(bias), width, ...trace, output, width],
    );
    return [frame.save(output, [positions, width]), ...trace.map((at, i) => frame.save(at, shapes[i]))];
  },

  LstmGrad(frame, { dy, weights, order, counts, joined, gates, memories }) {
    const { run } = frame;
    const [positions, width] = dy.shape;
    const [depth, columns] = weights.shape;
    const [rows] = order.shape;
    const inputWidth = depth - width;
    const lanes = frame.backend.typedArrayFromHeap(counts)[0] + 1;
    const matrix = loadMatrix(frame, weights, true);
    const dz = frame.load(gates);
    const fixed = frame.take((Math.max(lanes, RUN) * columns) / 2);
    const [dx, dw, db] = [positions * inputWidth, depth * columns, columns].map((size) => frame.zeros(size));
    run.lstmBackward(
      ...[frame.load(dy), inputWidth, frame.load(order), frame.load(counts), counts.shape[0], rows],
      ...[matrix.at, matrix.scale, width, dz, frame.load(memories)],
      ...[fixed, frame.zeros(lanes * depth), frame.zeros(lanes * width), dx],
    );
    run.sumRows(dz, rows, columns, db);
    const x = frame.load(joined);
    const scratch = frame.take((RUN * (depth + columns)) / 2);
    for (let first = 0; first < rows; first += RUN) {
      const count = even(Math.min(RUN, rows - first));
      const parts = ACTIVATION_PARTS * run.quantiseGradient(dz + 4 * first * columns, count * columns, fixed);
      run.addOuter(dw, x + 2 * first * depth, depth, fixed, depth, columns, count, 1 / parts, scratch);
    }
    return [
      frame.save(dx, [positions, inputWidth]),
      frame.save(dw, weights.shape),
      frame.save(db, [columns]),
    ];
  },

  SoftmaxLoss(frame, { input, classes, bias, targets }) {
    const { run } = frame;
    const [rows, width] = input.shape;
    const shape = [rows, bias.shape[0]];
    const matrix = loadMatrix(frame, classes, true);
    const scores = frame.padded({ shape });
    const scale = 1 / (matrix.scale * ACTIVATION_PARTS);
    run.multiplyFixed(scores, loadActivations(frame, input), width, matrix.at, ...shape, width, scale);
    const loss = frame.take(1);
    frame.floats(loss, 1)[0] = run.softmaxLoss(scores, frame.load(bias), frame.load(targets), ...shape);
    return [frame.save(loss, []), frame.save(scores, shape)];
  },

  SoftmaxLossGrad(frame, { dy, input, classes, scores }) {
    const { run } = frame;
    const [rows, width] = input.shape;
    const [columns] = classes.shape;
    const [factor] = frame.backend.typedArrayFromHeap(dy);
    const matrix = loadMatrix(frame, classes, false);
    const dz = frame.load(scores);
    const [dx, dw, db] = [frame.padded(input), frame.zeros(columns * width), frame.zeros(columns)];
    run.sumRows(dz, rows, columns, db);
    run.shrink(db, columns, factor);
    const part = factor / run.quantiseGradient(dz, even(rows) * columns, dz);
    run.multiplyFixed(dx, dz, columns, matrix.at, rows, width, columns, part / matrix.scale);
    const x = loadActivations(frame, input);
    const scratch = frame.take((RUN * (columns + width)) / 2);
    run.addOuter(dw, dz, columns, x, columns, width, even(rows), part / ACTIVATION_PARTS, scratch);
    return [frame.save(dx, input.shape), frame.save(dw, classes.shape), frame.save(db, [columns])];
  },
};
