import { multiplyFixed } from '../../model/assembly/fixed';
import { tanh } from '../../model/assembly/vectors';
import { quantiseToFit } from './fixed';
import { tanhSlope } from './vectors';

function sigmoidBack(gradient: v128, gate: v128): v128 {
  return f32x4.mul(gradient, f32x4.sub(gate, f32x4.mul(gate, gate)));
}

/**
 * Goes back through `lstmForward`: turns `gates` into the gradients of their sums, and writes the input's.
 * `below` and `carried` start as zeros, with a row for each sentence and a spare one.
 */
export function lstmBackward(
  gradient: usize,
  inputWidth: usize,
  order: usize,
  counts: usize,
  steps: i32,
  rows: usize,
  transposed: usize,
  scale: f32,
  width: usize,
  gates: usize,
  memories: usize,
  fixed: usize,
  below: usize,
  carried: usize,
  inputGradient: usize,
): void {
  const row = width << 2;
  const depth = inputWidth + width;
  for (let step = steps - 1; step >= 0; step--) {
    const count = <usize>load<i32>(counts + ((<usize>step) << 2));
    const before = step ? <usize>load<i32>(counts + ((<usize>(step - 1)) << 2)) : 0;
    rows -= count;
    for (let lane: usize = 0; lane < count; lane++) {
      const gate = gates + (rows + lane) * 4 * row;
      const kept = memories + (rows + lane) * row;
      const above = gradient + <usize>load<i32>(order + ((rows + lane) << 2)) * row;
      const later = below + ((lane * depth + inputWidth) << 2);
      const carry = carried + lane * row;
      for (let at: usize = 0; at < row; at += 16) {
        const admit = v128.load(gate + at);
        const forget = v128.load(gate + row + at);
        const emit = v128.load(gate + 2 * row + at);
        const candidate = v128.load(gate + 3 * row + at);
        const squashed = tanh(v128.load(kept + at));
        const dh = f32x4.add(v128.load(above + at), v128.load(later + at));
        const dc = f32x4.add(v128.load(carry + at), tanhSlope(f32x4.mul(dh, emit), squashed));
        const previous = step ? v128.load(kept - before * row + at) : f32x4.splat(0);
        v128.store(gate + at, sigmoidBack(f32x4.mul(dc, candidate), admit));
        v128.store(gate + row + at, sigmoidBack(f32x4.mul(dc, previous), forget));
        v128.store(gate + 2 * row + at, sigmoidBack(f32x4.mul(dh, squashed), emit));
        v128.store(gate + 3 * row + at, tanhSlope(f32x4.mul(dc, admit), candidate));
        v128.store(carry + at, f32x4.mul(dc, forget));
      }
    }
    const parts = quantiseToFit(gates + rows * 4 * row, count * 4 * width, fixed);
    // Products come in pairs of rows, and the odd one out is a sentence that has yet to begin.
    if (count & 1) memory.fill(fixed + count * 2 * row, 0, 2 * row);
    multiplyFixed(below, fixed, 4 * width, transposed, count, depth, 4 * width, 1 / (parts * scale));
    for (let lane: usize = 0; lane < count; lane++) {
      const position = <usize>load<i32>(order + ((rows + lane) << 2));
      memory.copy(
        inputGradient + ((position * inputWidth) << 2),
        below + ((lane * depth) << 2),
        inputWidth << 2,
      );
    }
  }
}
