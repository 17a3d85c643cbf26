import { top } from './vectors';

// Products of 16-bit integers, which are twice as quick as floats. Sizes and strides count elements, and widths are
// multiples of 16.

/** Adding 1.5 × 2²³ leaves the rounded integer in a float's low bits, more quickly than a conversion. */
export function toWhole(values: v128, scale: v128): v128 {
  const magic = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.mul(values, scale), magic), magic);
}

export function quantise(floats: usize, size: usize, scale: f32, fixed: usize): void {
  const factor = f32x4.splat(scale);
  for (const end = floats + (size << 2); floats < end; floats += 32, fixed += 16) {
    v128.store(
      fixed,
      i16x8.narrow_i32x4_s(toWhole(v128.load(floats), factor), toWhole(v128.load(floats, 16), factor)),
    );
  }
}

/** The largest magnitude in a matrix, or a sixteenth of the largest sum of a column's magnitudes if that is more. */
export function boundColumns(matrix: usize, rows: usize, columns: usize): f32 {
  const row = columns << 2;
  let bound = f32x4.splat(0);
  for (let top = matrix; top < matrix + row; top += 16) {
    let sum = f32x4.splat(0);
    for (let at = top; at < top + rows * row; at += row) {
      const size = f32x4.abs(v128.load(at));
      bound = f32x4.pmax(bound, size);
      sum = f32x4.add(sum, size);
    }
    bound = f32x4.pmax(bound, f32x4.mul(sum, f32x4.splat(1.0 / 16)));
  }
  return f32x4.extract_lane(top(bound), 0);
}

/** Lays a matrix out for `multiplyFixed`: by tiles of 16 columns, and in each tile by interleaved pairs of rows. */
export function pairRows(matrix: usize, stride: usize, rows: usize, columns: usize, to: usize): void {
  stride <<= 1;
  for (let column: usize = 0; column < columns << 1; column += 32) {
    const end = to + (rows << 5);
    for (let from = matrix + column; to < end; from += stride << 1, to += 64) {
      interleave(v128.load(from), v128.load(from + stride), to);
      interleave(v128.load(from, 16), v128.load(from + stride, 16), to + 32);
    }
  }
}

function interleave(upper: v128, lower: v128, to: usize): void {
  v128.store(to, v128.shuffle<i16>(upper, lower, 0, 8, 1, 9, 2, 10, 3, 11));
  v128.store(to, v128.shuffle<i16>(upper, lower, 4, 12, 5, 13, 6, 14, 7, 15), 16);
}

function put(to: usize, sum: v128, scale: v128, adds: bool): void {
  const product = f32x4.mul(f32x4.convert_i32x4_s(sum), scale);
  v128.store(to, adds ? f32x4.add(product, v128.load(to)) : product);
}

/** The 32-bit sums of a tile: two rows of sixteen columns. */
export const TILE = memory.data(128, 16);

/** Sets `TILE` to two rows of sums, from `upper` and `lower`, plus those of A·B. The strides are in bytes. */
export function sumTile(
  upper: usize,
  lower: usize,
  a: usize,
  down: usize,
  across: usize,
  b: usize,
  k: usize,
): void {
  let x0 = v128.load(upper);
  let x1 = v128.load(upper, 16);
  let x2 = v128.load(upper, 32);
  let x3 = v128.load(upper, 48);
  let y0 = v128.load(lower);
  let y1 = v128.load(lower, 16);
  let y2 = v128.load(lower, 32);
  let y3 = v128.load(lower, 48);
  const end = b + (k << 5);
  do {
    const x = v128.load32_splat(a);
    const y = v128.load32_splat(a + down);
    let w = v128.load(b);
    x0 = i32x4.add(x0, i32x4.dot_i16x8_s(x, w));
    y0 = i32x4.add(y0, i32x4.dot_i16x8_s(y, w));
    w = v128.load(b, 16);
    x1 = i32x4.add(x1, i32x4.dot_i16x8_s(x, w));
    y1 = i32x4.add(y1, i32x4.dot_i16x8_s(y, w));
    w = v128.load(b, 32);
    x2 = i32x4.add(x2, i32x4.dot_i16x8_s(x, w));
    y2 = i32x4.add(y2, i32x4.dot_i16x8_s(y, w));
    w = v128.load(b, 48);
    x3 = i32x4.add(x3, i32x4.dot_i16x8_s(x, w));
    y3 = i32x4.add(y3, i32x4.dot_i16x8_s(y, w));
    a += across;
    b += 64;
  } while (b < end);
  v128.store(TILE, x0);
  v128.store(TILE, x1, 16);
  v128.store(TILE, x2, 32);
  v128.store(TILE, x3, 48);
  v128.store(TILE, y0, 64);
  v128.store(TILE, y1, 80);
  v128.store(TILE, y2, 96);
  v128.store(TILE, y3, 112);
}

const ZEROS = memory.data(64, 16);

/** A tile of a product, as floats. */
export function fixedTile(
  c: usize,
  row: usize,
  a: usize,
  down: usize,
  across: usize,
  b: usize,
  k: usize,
  scale: f32,
  adds: bool,
): void {
  sumTile(ZEROS, ZEROS, a, down, across, b, k);
  const factor = f32x4.splat(scale);
  for (let at: usize = 0; at < 64; at += 16) {
    put(c + at, v128.load(TILE + at), factor, adds);
    put(c + row + at, v128.load(TILE + at, 64), factor, adds);
  }
}

/**
 * C = scale × A·B, for C of m × n and B of k × n from `pairRows`. An odd m is rounded up. A's rows lie `stride`
 * apart, so with k twice that, each row of C sees two neighbours.
 */
export function multiplyFixed(
  c: usize,
  a: usize,
  stride: usize,
  b: usize,
  m: usize,
  n: usize,
  k: usize,
  scale: f32,
): void {
  for (let block: usize = 0; block < m; block += 16) {
    for (let column: usize = 0; column < n; column += 16) {
      for (let i = block; i < min(block + 16, m); i += 2) {
        fixedTile(
          c + ((i * n + column) << 2),
          n << 2,
          a + ((i * stride) << 1),
          stride << 1,
          4,
          b + ((column * k) << 1),
          k,
          scale,
          false,
        );
      }
    }
  }
}
