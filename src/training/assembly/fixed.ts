import { fixedTile, pairRows, quantise } from '../../model/assembly/fixed';
import { top } from '../../model/assembly/vectors';

// The gradients of the integer products.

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

/** The largest magnitude. */
function largest(floats: usize, size: usize): f32 {
  let low = f32x4.splat(0);
  let high = low;
  for (const end = floats + (size << 2); floats < end; floats += 32) {
    low = f32x4.pmax(low, f32x4.abs(v128.load(floats)));
    high = f32x4.pmax(high, f32x4.abs(v128.load(floats, 16)));
  }
  return f32x4.extract_lane(top(f32x4.pmax(low, high)), 0);
}

/** Writes floats as 13-bit integers. Returns their scale. */
export function quantiseToFit(floats: usize, size: usize, fixed: usize): f32 {
  const scale: f32 = 4095 / max<f32>(1e-20, largest(floats, size));
  quantise(floats, size, scale, fixed);
  return scale;
}
