import { largestLane, multiplyFixed, quantise, tanh } from '../../model/assembly/paper';
import { largest } from './paper';
import { exp, total } from './vectors';

/** Writes a gradient as 13-bit integers. Returns their scale. */
export function quantiseGradient(floats: usize, size: usize, fixed: usize): f32 {
  const scale: f32 = 4095 / max<f32>(1e-20, largest(floats, size));
  quantise(floats, size, scale, fixed);
  return scale;
}

function sigmoidBack(gradient: v128, gate: v128): v128 {
  return f32x4.mul(gradient, f32x4.sub(gate, f32x4.mul(gate, gate)));
}

function tanhSlope(gradient: v128, value: v128): v128 {
  return f32x4.sub(gradient, f32x4.mul(gradient, f32x4.mul(value, value)));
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
    const parts = quantiseGradient(gates + rows * 4 * row, count * 4 * width, fixed);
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

/** Returns the sum of -log softmax(scores + bias)[target], and turns the scores into its gradient. A target of -1 is none. */
export function softmaxLoss(scores: usize, bias: usize, targets: usize, rows: usize, columns: usize): f64 {
  const row = columns << 2;
  let loss: f64 = 0;
  for (; rows; rows--, scores += row, targets += 4) {
    const target = load<i32>(targets);
    if (target < 0) {
      memory.fill(scores, 0, row);
      continue;
    }
    let top = f32x4.splat(-Infinity);
    for (let at: usize = 0; at < row; at += 16) {
      const score = f32x4.add(v128.load(scores + at), v128.load(bias + at));
      v128.store(scores + at, score);
      top = f32x4.pmax(top, score);
    }
    top = f32x4.splat(largestLane(top));
    const right = scores + ((<usize>target) << 2);
    loss += f32x4.extract_lane(top, 0) - load<f32>(right);
    let sum = f32x4.splat(0);
    for (let at = scores; at < scores + row; at += 16) {
      const odds = exp(f32x4.sub(v128.load(at), top));
      v128.store(at, odds);
      sum = f32x4.add(sum, odds);
    }
    sum = total(sum);
    loss += Math.log(f32x4.extract_lane(sum, 0));
    const share = f32x4.div(f32x4.splat(1), sum);
    for (let at = scores; at < scores + row; at += 16) v128.store(at, f32x4.mul(v128.load(at), share));
    store<f32>(right, load<f32>(right) - 1);
  }
  return loss;
}
