// The paper's network multiplies 16-bit integers, which is twice as quick as floats, and keeps its sums as floats.
// Sizes and strides count elements, and widths are multiples of 16.

/** Adding 1.5 × 2²³ leaves the rounded integer in a float's low bits. */
function toWhole(values: v128, scale: v128): v128 {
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

export function largestLane(lanes: v128): f32 {
  const pairs = f32x4.pmax(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
  return max(f32x4.extract_lane(pairs, 0), f32x4.extract_lane(pairs, 1));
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
  return largestLane(bound);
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

/** Two rows by sixteen columns of a product. The strides are in bytes. */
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
  let x0 = i32x4.splat(0);
  let x1 = x0;
  let x2 = x0;
  let x3 = x0;
  let y0 = x0;
  let y1 = x0;
  let y2 = x0;
  let y3 = x0;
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
  const factor = f32x4.splat(scale);
  put(c, x0, factor, adds);
  put(c + 16, x1, factor, adds);
  put(c + 32, x2, factor, adds);
  put(c + 48, x3, factor, adds);
  put(c + row, y0, factor, adds);
  put(c + row + 16, y1, factor, adds);
  put(c + row + 32, y2, factor, adds);
  put(c + row + 48, y3, factor, adds);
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

/** A Padé approximant, within 0.0001 and never beyond ±1. */
export function tanh(value: v128): v128 {
  const x = f32x4.pmin(f32x4.pmax(value, f32x4.splat(-4.97)), f32x4.splat(4.97));
  const square = f32x4.mul(x, x);
  let above = f32x4.add(square, f32x4.splat(378));
  above = f32x4.add(f32x4.mul(above, square), f32x4.splat(17325));
  above = f32x4.add(f32x4.mul(above, square), f32x4.splat(135135));
  let below = f32x4.add(f32x4.mul(square, f32x4.splat(28)), f32x4.splat(3150));
  below = f32x4.add(f32x4.mul(below, square), f32x4.splat(62370));
  below = f32x4.add(f32x4.mul(below, square), f32x4.splat(135135));
  return f32x4.div(f32x4.mul(above, x), below);
}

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
