import { madd } from './vectors';

// Sizes and strides count floats.

/**
 * C += A·B, for C of m × n and B of k × n. A's element (i, p) lies at i × down + p × across, so A may be
 * transposed or a shifted view. m and n are multiples of 4.
 */
export function multiply(
  c: usize,
  a: usize,
  b: usize,
  m: usize,
  n: usize,
  k: usize,
  down: usize,
  across: usize,
): void {
  const row = n << 2;
  down <<= 2;
  across <<= 2;
  for (let i: usize = 0; i < m; i += 4, a += down << 2, c += row << 2) {
    let column: usize = 0;
    for (; column + 64 <= row; column += 64) {
      wideTile(c + column, a, b + column, row, k, down, across);
      wideTile(c + column + (row << 1), a + (down << 1), b + column, row, k, down, across);
    }
    for (; column < row; column += 16) narrowTile(c + column, a, b + column, row, k, down, across);
  }
}

/** Two rows by sixteen columns. */
function wideTile(c: usize, a: usize, b: usize, row: usize, k: usize, down: usize, across: usize): void {
  let x0 = v128.load(c);
  let x1 = v128.load(c, 16);
  let x2 = v128.load(c, 32);
  let x3 = v128.load(c, 48);
  let y0 = v128.load(c + row);
  let y1 = v128.load(c + row, 16);
  let y2 = v128.load(c + row, 32);
  let y3 = v128.load(c + row, 48);
  do {
    const x = v128.load32_splat(a);
    const y = v128.load32_splat(a + down);
    let w = v128.load(b);
    x0 = madd(x0, x, w);
    y0 = madd(y0, y, w);
    w = v128.load(b, 16);
    x1 = madd(x1, x, w);
    y1 = madd(y1, y, w);
    w = v128.load(b, 32);
    x2 = madd(x2, x, w);
    y2 = madd(y2, y, w);
    w = v128.load(b, 48);
    x3 = madd(x3, x, w);
    y3 = madd(y3, y, w);
    a += across;
    b += row;
  } while (--k);
  v128.store(c, x0);
  v128.store(c, x1, 16);
  v128.store(c, x2, 32);
  v128.store(c, x3, 48);
  v128.store(c + row, y0);
  v128.store(c + row, y1, 16);
  v128.store(c + row, y2, 32);
  v128.store(c + row, y3, 48);
}

/** Four rows by four columns. */
function narrowTile(c: usize, a: usize, b: usize, row: usize, k: usize, down: usize, across: usize): void {
  let s0 = v128.load(c);
  let s1 = v128.load(c + row);
  let s2 = v128.load(c + row * 2);
  let s3 = v128.load(c + row * 3);
  do {
    const w = v128.load(b);
    s0 = madd(s0, v128.load32_splat(a), w);
    s1 = madd(s1, v128.load32_splat(a + down), w);
    s2 = madd(s2, v128.load32_splat(a + down * 2), w);
    s3 = madd(s3, v128.load32_splat(a + down * 3), w);
    a += across;
    b += row;
  } while (--k);
  v128.store(c, s0);
  v128.store(c + row, s1);
  v128.store(c + row * 2, s2);
  v128.store(c + row * 3, s3);
}

export function transpose(from: usize, rows: usize, columns: usize, to: usize): void {
  for (let i: usize = 0; i < rows; i++) {
    for (let j: usize = 0; j < columns; j++, from += 4)
      store<f32>(to + ((j * rows + i) << 2), load<f32>(from));
  }
}

/** Sets every row of `to` to `bias`. */
export function repeatRow(bias: usize, rows: usize, width: usize, to: usize): void {
  for (; rows; rows--) {
    for (let at: usize = 0; at < width << 2; at += 16, to += 16) v128.store(to, v128.load(bias + at));
  }
}

/** Adds every row of `from` to `sums`. */
export function sumRows(from: usize, rows: usize, width: usize, sums: usize): void {
  for (; rows; rows--) {
    for (let to = sums; to < sums + (width << 2); to += 16, from += 16) {
      v128.store(to, f32x4.add(v128.load(to), v128.load(from)));
    }
  }
}

/** z ← input + mask × relu(z). */
export function activate(z: usize, input: usize, mask: usize, size: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const active = f32x4.pmax(v128.load(z + at), f32x4.splat(0));
    v128.store(z + at, madd(v128.load(input + at), v128.load(mask + at), active));
  }
}

/** Writes the gradient of z. A unit was active where the output exceeds the input. */
export function activateBack(
  dy: usize,
  input: usize,
  output: usize,
  mask: usize,
  size: usize,
  dz: usize,
): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    const active = f32x4.gt(v128.load(output + at), v128.load(input + at));
    v128.store(dz + at, v128.and(f32x4.mul(v128.load(dy + at), v128.load(mask + at)), active));
  }
}

/** One step of Adam with decoupled weight decay, in place. `trust` undoes the bias of the squares. */
export function adam(
  weights: usize,
  means: usize,
  squares: usize,
  gradient: usize,
  size: usize,
  rate: f32,
  keep: f32,
  trust: f32,
): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    // The tiny offset keeps a dead unit's moments from decaying into denormal numbers.
    const g = f32x4.add(v128.load(gradient + at), f32x4.splat(1e-15));
    const mean = madd(f32x4.mul(v128.load(means + at), f32x4.splat(0.9)), g, f32x4.splat(0.1));
    const square = madd(
      f32x4.mul(v128.load(squares + at), f32x4.splat(0.999)),
      f32x4.mul(g, g),
      f32x4.splat(0.001),
    );
    const step = f32x4.div(
      mean,
      f32x4.add(f32x4.sqrt(f32x4.mul(square, f32x4.splat(trust))), f32x4.splat(1e-5)),
    );
    v128.store(means + at, mean);
    v128.store(squares + at, square);
    v128.store(
      weights + at,
      madd(f32x4.mul(v128.load(weights + at), f32x4.splat(keep)), step, f32x4.splat(-rate)),
    );
  }
}
