import { multiplyFixed, quantise } from './fixed';
import { tanh } from './vectors';

// One direction of an LSTM layer, on the integer products of fixed.ts. A step holds a row for each sentence that has
// not ended, longest first (see lstm/layer.ts). The gates lie in the order input, forget, output, candidate.

/** An activation is an integer of this many parts. */
const ACTIVATION_PARTS: f32 = 1024;

/** Turns one row's sums into its gates, in place. */
function openGates(gates: usize, bias: usize, row: usize): void {
  const half = f32x4.splat(0.5);
  let at: usize = 0;
  for (; at < 3 * row; at += 16) {
    const sum = f32x4.add(v128.load(gates + at), v128.load(bias + at));
    v128.store(gates + at, f32x4.add(f32x4.mul(tanh(f32x4.mul(sum, half)), half), half));
  }
  for (; at < 4 * row; at += 16) {
    v128.store(gates + at, tanh(f32x4.add(v128.load(gates + at), v128.load(bias + at))));
  }
}

/**
 * Runs the layer, and leaves in `joined`, `gates` and `memories` what the gradient needs: for each row of each step
 * its input and previous output as integers, its gates, and its memory. The first two need a spare row.
 */
export function lstmForward(
  input: usize,
  inputWidth: usize,
  order: usize,
  counts: usize,
  steps: i32,
  weights: usize,
  scale: f32,
  bias: usize,
  width: usize,
  joined: usize,
  gates: usize,
  memories: usize,
  output: usize,
  outputStride: usize,
): void {
  const row = width << 2;
  const depth = inputWidth + width;
  let before: usize = 0;
  for (let step = 0; step < steps; step++, counts += 4) {
    const count = <usize>load<i32>(counts);
    for (let lane: usize = 0; lane < count; lane++) {
      const to = joined + ((lane * depth) << 1);
      const position = <usize>load<i32>(order + (lane << 2));
      quantise(input + ((position * inputWidth) << 2), inputWidth, ACTIVATION_PARTS, to);
      if (step) {
        const previous = <usize>load<i32>(order + ((lane - before) << 2));
        quantise(output + ((previous * outputStride) << 2), width, ACTIVATION_PARTS, to + (inputWidth << 1));
      } else memory.fill(to + (inputWidth << 1), 0, width << 1);
    }
    multiplyFixed(gates, joined, depth, weights, count, 4 * width, depth, 1 / (scale * ACTIVATION_PARTS));
    for (let lane: usize = 0; lane < count; lane++, order += 4, gates += 4 * row, memories += row) {
      openGates(gates, bias, row);
      const to = output + ((<usize>load<i32>(order) * outputStride) << 2);
      for (let at: usize = 0; at < row; at += 16) {
        let kept = f32x4.mul(v128.load(gates + at), v128.load(gates + 3 * row + at));
        if (step) {
          kept = f32x4.add(
            kept,
            f32x4.mul(v128.load(gates + row + at), v128.load(memories - before * row + at)),
          );
        }
        v128.store(memories + at, kept);
        v128.store(to + at, f32x4.mul(v128.load(gates + 2 * row + at), tanh(kept)));
      }
    }
    joined += (count * depth) << 1;
    before = count;
  }
}
