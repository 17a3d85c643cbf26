import { top } from '../../model/assembly/vectors';
import { exp, total } from './vectors';

/** Softmax before it is divided by its total. */
function oddsOf(scores: v128): v128 {
  return exp(f32x4.sub(scores, top(scores)));
}

/** Returns the sum of KL(soft ‖ softmax(scores)) over the rows that are not zero, and adds its gradient. */
export function divergence(scores: usize, soft: usize, rows: usize, gradient: usize): f64 {
  const found = memory.data(16, 16);
  let loss: f64 = 0;
  for (let at: usize = 0; at < rows << 4; at += 16) {
    const wanted = v128.load(soft + at);
    if (!v128.any_true(wanted)) continue;
    const all = oddsOf(v128.load(scores + at));
    v128.store(found, f32x4.div(all, total(all)));
    v128.store(gradient + at, f32x4.add(v128.load(gradient + at), f32x4.sub(v128.load(found), wanted)));
    for (let label: usize = 0; label < 16; label += 4) {
      const share = load<f32>(soft + at + label);
      if (share > 0) loss += share * Mathf.log(share / load<f32>(found + label));
    }
  }
  return loss;
}

/** Returns the sum of -log P(an allowed label), and writes its gradient. */
export function bmesLoss(scores: usize, allowed: usize, rows: usize, gradient: usize): f64 {
  let loss: f64 = 0;
  let odds: f64 = 1;
  for (let at: usize = 0; at < rows << 4; at += 16) {
    const all = oddsOf(v128.load(scores + at));
    const right = f32x4.mul(all, v128.load(allowed + at));
    v128.store(gradient + at, f32x4.sub(f32x4.div(all, total(all)), f32x4.div(right, total(right))));
    // Multiplying first saves nearly every logarithm.
    odds *= <f64>f32x4.extract_lane(total(all), 0) / <f64>f32x4.extract_lane(total(right), 0);
    if (odds < 1e100) continue;
    loss += Math.log(odds);
    odds = 1;
  }
  return loss + Math.log(odds);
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
    let most = f32x4.splat(-Infinity);
    for (let at: usize = 0; at < row; at += 16) {
      const score = f32x4.add(v128.load(scores + at), v128.load(bias + at));
      v128.store(scores + at, score);
      most = f32x4.pmax(most, score);
    }
    most = top(most);
    const right = scores + ((<usize>target) << 2);
    loss += f32x4.extract_lane(most, 0) - load<f32>(right);
    let sum = f32x4.splat(0);
    for (let at = scores; at < scores + row; at += 16) {
      const odds = exp(f32x4.sub(v128.load(at), most));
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
