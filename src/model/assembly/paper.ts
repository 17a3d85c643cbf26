import { toWhole } from './fixed';
import { tanh } from './vectors';

// The steps of the paper's network between its products.

/** Writes scale × tanh(sums + bias) as integers. */
export function tanhRows(
  sums: usize,
  bias: usize,
  rows: usize,
  width: usize,
  scale: f32,
  nodes: usize,
): void {
  const factor = f32x4.splat(scale);
  for (; rows; rows--) {
    for (let at = bias; at < bias + (width << 2); at += 32, sums += 32, nodes += 16) {
      const low = tanh(f32x4.add(v128.load(sums), v128.load(at)));
      const high = tanh(f32x4.add(v128.load(sums, 16), v128.load(at, 16)));
      v128.store(nodes, i16x8.narrow_i32x4_s(toWhole(low, factor), toWhole(high, factor)));
    }
  }
}

/** A row of `halves` is what a symbol gives as a left child and then as a right one. Adds up each two neighbours. */
export function joinHalves(halves: usize, slots: usize, rows: usize, width: usize, sums: usize): void {
  width <<= 2;
  for (; rows; rows--, slots += 4) {
    const left = halves + <usize>load<i32>(slots) * 2 * width;
    const right = halves + (<usize>load<i32>(slots, 4) * 2 + 1) * width;
    for (let at: usize = 0; at < width; at += 16, sums += 16) {
      v128.store(sums, f32x4.add(v128.load(left + at), v128.load(right + at)));
    }
  }
}
