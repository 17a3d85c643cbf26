import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { trainingKernel } from '../kernel.ts';
import { LSTM_KERNELS } from '../networks/lstm/simd.ts';
import { TAG_KERNELS } from '../networks/tagger/simd.ts';

// The fused kernels of ops.ts for the `wasm` back end. They work on copies in a memory of their own: copying costs a
// few percent of a matrix product, and gives room for the rows of zeros that a window needs.

/** Floats of scratch memory. Pages that are never touched cost nothing. */
const CAPACITY = 1 << 27;

const kernel = trainingKernel();
const { run } = kernel;
const scratch = kernel.reserve(Float32Array, CAPACITY);

/** The scratch memory of one call of a kernel. It deals in addresses. */
export class Frame {
  readonly run = run;
  private used = 0;

  constructor(readonly backend: BackendWasm) {}

  /** Room that holds whatever was there. */
  take(size: number): number {
    const at = scratch.at + 4 * this.used;
    this.used += Math.ceil(size / 16) * 16;
    if (this.used > CAPACITY) throw new RangeError('The batch is too large for the SIMD kernels.');
    return at;
  }

  zeros(size: number): number {
    const at = this.take(size);
    this.floats(at, size).fill(0);
    return at;
  }

  /** Room for a matrix, with `margin` rows of zeros before it and enough after it to fill a tile too. */
  padded({ shape: [rows, columns = 1] }: Pick<tf.TensorInfo, 'shape'>, margin = 0): number {
    const before = margin * columns;
    const after = (margin + 3) * columns;
    const at = this.take(before + rows * columns + after) + 4 * before;
    this.floats(at - 4 * before, before).fill(0);
    this.floats(at + 4 * rows * columns, after).fill(0);
    return at;
  }

  load(tensor: tf.TensorInfo, margin = 0): number {
    const at = this.padded(tensor, margin);
    const values = this.backend.typedArrayFromHeap(tensor);
    // Integers go as their bits.
    this.floats(at, values.length).set(new Float32Array(values.buffer, values.byteOffset, values.length));
    return at;
  }

  save(at: number, shape: number[]): tf.TensorInfo {
    const tensor = this.backend.makeOutput(shape, 'float32');
    const values = this.backend.typedArrayFromHeap(tensor);
    values.set(this.floats(at, values.length));
    return tensor;
  }

  floats(at: number, size: number): Float32Array {
    const start = (at - scratch.at) / 4;
    return scratch.view.subarray(start, start + size);
  }
}

type Inputs = Record<string, tf.TensorInfo>;
export type Fused = (
  frame: Frame,
  inputs: Inputs,
  attributes: Record<string, number>,
) => tf.TensorInfo | tf.TensorInfo[];

const tiled = (rows: number): number => Math.ceil(rows / 4) * 4;

/** For y = x·w, where x and dy have `rows` rows: adds the gradients of x and w to `dx` and `dw`. */
function multiplyBack(
  frame: Frame,
  at: Record<'x' | 'w' | 'dy' | 'dx' | 'dw', number>,
  [rows, from, to]: number[],
) {
  const transposed = frame.take(from * to);
  run.transpose(at.w, from, to, transposed);
  run.multiply(at.dx, at.dy, transposed, tiled(rows), from, to, to, 1);
  run.multiply(at.dw, at.x, at.dy, from, to, rows, 1, from);
}

const KERNELS: Record<string, Fused> = {
  WindowLayer(frame, { input, gate, weights, bias }, { dilation }) {
    const [rows, width] = input.shape;
    const x = frame.load(input, dilation);
    const w = frame.load(weights);
    const z = frame.padded(input);
    run.repeatRow(frame.load(bias), rows, width, z);
    for (let tap = 0; tap < 3; tap++) {
      const shifted = x + 4 * (tap - 1) * dilation * width;
      run.multiply(z, shifted, w + 4 * tap * width * width, tiled(rows), width, width, width, 1);
    }
    run.activate(z, x, frame.load(gate), rows * width);
    return frame.save(z, input.shape);
  },

  WindowLayerGrad(frame, { dy, input, gate, weights, output }, { dilation }) {
    const [rows, width] = input.shape;
    const x = frame.load(input, dilation);
    const w = frame.load(weights);
    // The residual path hands dy on as it is.
    const dx = frame.load(dy, dilation);
    const dz = frame.padded(dy);
    run.activateBack(dx, x, frame.load(output), frame.load(gate), rows * width, dz);
    const dw = frame.zeros(3 * width * width);
    for (let tap = 0; tap < 3; tap++) {
      const shift = 4 * (tap - 1) * dilation * width;
      const block = 4 * tap * width * width;
      multiplyBack(frame, { x: x + shift, w: w + block, dy: dz, dx: dx + shift, dw: dw + block }, [
        rows,
        width,
        width,
      ]);
    }
    const db = frame.zeros(width);
    run.sumRows(dz, rows, width, db);
    return [frame.save(dx, input.shape), frame.save(dw, weights.shape), frame.save(db, [width])];
  },

  Project(frame, { base, input, weights, bias }) {
    const [rows, from] = input.shape;
    const [to] = bias.shape;
    const y = frame.padded(base);
    run.repeatRow(frame.load(bias), rows, to, y);
    run.sumRows(frame.load(base), 1, rows * to, y);
    run.multiply(y, frame.load(input), frame.load(weights), tiled(rows), to, from, from, 1);
    return frame.save(y, base.shape);
  },

  ProjectGrad(frame, { dy, input, weights }) {
    const [rows] = input.shape;
    const [from, to] = weights.shape;
    const [dx, dw, db] = [tiled(rows) * from, from * to, to].map((size) => frame.zeros(size));
    const at = { x: frame.load(input), w: frame.load(weights), dy: frame.load(dy), dx, dw };
    multiplyBack(frame, at, [rows, from, to]);
    run.sumRows(at.dy, rows, to, db);
    return [frame.save(dx, input.shape), frame.save(dw, weights.shape), frame.save(db, [to])];
  },

  TagLoss(frame, { scores, allowed, taught }) {
    const [rows] = scores.shape;
    const gradient = frame.padded(scores);
    const x = frame.load(scores);
    const loss = frame.take(1);
    frame.floats(loss, 1)[0] =
      run.tagLoss(x, frame.load(allowed), rows, gradient) +
      (taught ? run.divergence(x, frame.load(taught), rows, gradient) : 0);
    return [frame.save(loss, []), frame.save(gradient, scores.shape)];
  },

  AdamStep(frame, { weights, means, squares, gradient }, { rate, keep, trust }) {
    const state = [weights, means, squares].map((tensor) => frame.load(tensor));
    run.adam(...state, frame.load(gradient), tf.util.sizeFromShape(weights.shape), rate, keep, trust);
    return state.map((at) => frame.save(at, weights.shape));
  },
};

/** The widths of the matrices that these kernels get must be multiples of 4. */
export function registerSimdKernels(): void {
  for (const [kernelName, fused] of Object.entries({ ...KERNELS, ...LSTM_KERNELS, ...TAG_KERNELS })) {
    if (tf.getKernel(kernelName, 'wasm')) continue;
    tf.registerKernel({
      kernelName,
      backendName: 'wasm',
      kernelFunc: ({ inputs, backend, attrs }) =>
        fused(new Frame(backend as BackendWasm), inputs as Inputs, attrs as Record<string, number>),
    });
  }
}
