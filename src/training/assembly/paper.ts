import { tanh } from '../../model/assembly/vectors';
import { tanhSlope } from './vectors';

// `children` has two row numbers of `halves` for each parent.

/** parent ← tanh(left half + right half + bias). */
export function addHalves(
  halves: usize,
  children: usize,
  count: usize,
  width: usize,
  bias: usize,
  parents: usize,
): void {
  for (const row = width << 2; count; count--, children += 8) {
    const left = halves + <usize>load<i32>(children) * row;
    const right = halves + <usize>load<i32>(children, 4) * row;
    for (let at: usize = 0; at < row; at += 16, parents += 16) {
      const sum = f32x4.add(v128.load(left + at), v128.load(right + at));
      v128.store(parents, tanh(f32x4.add(sum, v128.load(bias + at))));
    }
  }
}

/** Adds to `halves` their gradient, from that of the parents. */
export function addHalvesBack(
  halves: usize,
  children: usize,
  count: usize,
  width: usize,
  dy: usize,
  parents: usize,
): void {
  for (const row = width << 2; count; count--, children += 8) {
    const left = halves + <usize>load<i32>(children) * row;
    const right = halves + <usize>load<i32>(children, 4) * row;
    for (let at: usize = 0; at < row; at += 16, parents += 16, dy += 16) {
      const gradient = tanhSlope(v128.load(dy), v128.load(parents));
      v128.store(left + at, f32x4.add(v128.load(left + at), gradient));
      v128.store(right + at, f32x4.add(v128.load(right + at), gradient));
    }
  }
}
