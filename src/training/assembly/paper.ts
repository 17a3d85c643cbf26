import { addFloats } from '../../model/assembly/features';
import { fixedTile, largestLane, pairRows } from '../../model/assembly/paper';

// The backward pass over the layouts of model/assembly/paper.ts.

/** So many products of two 13-bit numbers fit a 32-bit sum. */
const RUN: usize = 128;

/**
 * C += scale × Aᵀ·B, for C of m × n. A and B have `rows` rows; A's lie `stride` apart.
 * `scratch` has room for 128 × (m + n) integers.
 */
export function addOuter(
  c: usize,
  a: usize,
  stride: usize,
  b: usize,
  m: usize,
  n: usize,
  rows: usize,
  scale: f32,
  scratch: usize,
): void {
  const right = scratch + ((RUN * m) << 1);
  for (let start: usize = 0; start < rows; start += RUN) {
    const k = min(RUN, rows - start);
    pairRows(a + ((start * stride) << 1), stride, k, m, scratch);
    pairRows(b + ((start * n) << 1), n, k, n, right);
    for (let block: usize = 0; block < m; block += 16) {
      const left = scratch + ((block * k) << 1);
      for (let column: usize = 0; column < n; column += 16) {
        for (let i: usize = 0; i < 16; i += 2) {
          fixedTile(
            c + (((block + i) * n + column) << 2),
            n << 2,
            left + (i << 2),
            4,
            64,
            right + ((column * k) << 1),
            k,
            scale,
            true,
          );
        }
      }
    }
  }
}

/** Turns the gradient of nodes, which are scale × tanh, into that of their sums, and adds its rows to `bias`. */
export function tanhBack(
  gradient: usize,
  nodes: usize,
  rows: usize,
  width: usize,
  scale: f32,
  bias: usize,
): void {
  const factor = f32x4.splat(1 / (scale * scale));
  for (; rows; rows--) {
    for (let at = bias; at < bias + (width << 2); at += 16, gradient += 16, nodes += 8) {
      const node = f32x4.convert_i32x4_s(v128.load16x4_s(nodes));
      const slope = f32x4.sub(f32x4.splat(1), f32x4.mul(f32x4.mul(node, node), factor));
      const value = f32x4.mul(v128.load(gradient), slope);
      v128.store(gradient, value);
      v128.store(at, f32x4.add(v128.load(at), value));
    }
  }
}

/** The largest magnitude. */
export function largest(floats: usize, size: usize): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (const end = floats + (size << 2); floats < end; floats += 32) {
    low = f32x4.pmax(low, f32x4.abs(v128.load(floats)));
    high = f32x4.pmax(high, f32x4.abs(v128.load(floats, 16)));
  }
  return largestLane(f32x4.pmax(low, high));
}

/** The gradient of `joinHalves`, added to `halves`. */
export function splitHalves(gradient: usize, slots: usize, rows: usize, width: usize, halves: usize): void {
  for (; rows; rows--, slots += 4, gradient += width << 2) {
    addFloats(halves + ((<usize>load<i32>(slots) * 2 * width) << 2), gradient, width);
    addFloats(halves + (((<usize>load<i32>(slots, 4) * 2 + 1) * width) << 2), gradient, width);
  }
}
