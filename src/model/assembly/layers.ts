import { sumTile, TILE, toWhole } from './fixed';
import { top } from './vectors';

// The window network in 16-bit fixed point, which is twice as quick as floats: activations have 9 bits after the
// point and weights 12. Weights come in the order that they are read, interleaved by pairs of inputs.

/** All ones, or zeros at a separator. */
function inside(cell: usize): v128 {
  return i32x4.ne(v128.load32_splat(cell), i32x4.splat(0));
}

export function toFixed(sums: usize, cells: usize, count: i32, width: i32, output: usize): void {
  const scale = f32x4.splat(512);
  for (let position = 0; position < count; position++, cells += 4) {
    const keep = inside(cells);
    for (let i = 0; i < width; i += 8, sums += 32, output += 16) {
      const fixed = i16x8.narrow_i32x4_s(
        toWhole(v128.load(sums), scale),
        toWhole(v128.load(sums, 16), scale),
      );
      v128.store(output, v128.and(fixed, keep));
    }
  }
}

function finish(sums: usize, input: usize, output: usize, keep: v128): void {
  const active = i16x8.max_s(
    i16x8.narrow_i32x4_s(i32x4.shr_s(v128.load(sums), 12), i32x4.shr_s(v128.load(sums, 16), 12)),
    i16x8.splat(0),
  );
  v128.store(output, v128.and(i16x8.add_sat_s(active, v128.load(input)), keep));
}

/** h + relu(W·[h₋d, h, h₊d] + b), in tiles of two positions by sixteen outputs. */
export function windowLayer(
  input: usize,
  cells: usize,
  count: i32,
  width: usize,
  dilation: usize,
  weights: usize,
  bias: usize,
  output: usize,
): void {
  const row = width << 1;
  for (let position = 0; position < count; position += 2, input += row << 1, output += row << 1, cells += 8) {
    let weight = weights;
    for (let column: usize = 0; column < row; column += 32) {
      const own = bias + (column << 1);
      // With no dilation the three rows adjoin, and one run covers them.
      if (dilation === 1) sumTile(own, own, input - row, row, 4, weight, 3 * width);
      else {
        sumTile(own, own, input - dilation * row, row, 4, weight, width);
        for (let tap: usize = 0; tap < 2; tap++)
          sumTile(
            TILE,
            TILE + 64,
            input + tap * dilation * row,
            row,
            4,
            weight + (((tap + 1) * width) << 5),
            width,
          );
      }
      weight += (3 * width) << 5;
      const from = input + column;
      const to = output + column;
      finish(TILE, from, to, inside(cells));
      finish(TILE + 32, from + 16, to + 16, inside(cells));
      finish(TILE + 64, from + row, to + row, inside(cells + 4));
      finish(TILE + 96, from + row + 16, to + row + 16, inside(cells + 4));
    }
  }
}

/** Adds W·h + b to the four label scores of each position. */
export function addLabelScores(
  input: usize,
  count: i32,
  width: i32,
  weights: usize,
  bias: usize,
  scores: usize,
): void {
  for (let position = 0; position < count; position++, scores += 16) {
    let sum = v128.load(bias);
    for (let weight = weights; weight < weights + ((<usize>width) << 3); weight += 64, input += 16) {
      const a = i32x4.dot_i16x8_s(v128.load32_splat(input), v128.load(weight));
      const b = i32x4.dot_i16x8_s(v128.load32_splat(input, 4), v128.load(weight, 16));
      const c = i32x4.dot_i16x8_s(v128.load32_splat(input, 8), v128.load(weight, 32));
      const d = i32x4.dot_i16x8_s(v128.load32_splat(input, 12), v128.load(weight, 48));
      sum = i32x4.add(sum, i32x4.add(i32x4.add(a, b), i32x4.add(c, d)));
    }
    const score = f32x4.mul(f32x4.convert_i32x4_s(sum), f32x4.splat(1.0 / (512 * 4096)));
    v128.store(scores, f32x4.add(v128.load(scores), score));
  }
}

/**
 * Adds `bias` to the columns from `first` to `end` of each row, and writes which is the highest, or the first such.
 * Those columns come in fours. A row has `columns` of them.
 */
export function bestColumns(
  scores: usize,
  rows: usize,
  columns: usize,
  bias: usize,
  first: usize,
  end: usize,
  best: usize,
): void {
  for (; rows; rows--, scores += columns << 2, best += 4) {
    let most = f32x4.splat(-Infinity);
    for (let at = first << 2; at < end << 2; at += 16) {
      const score = f32x4.add(v128.load(scores + at), v128.load(bias + at));
      v128.store(scores + at, score);
      most = f32x4.pmax(most, score);
    }
    most = top(most);
    let column = first;
    for (let at = end; at > first;) {
      at -= 4;
      const hits = i32x4.bitmask(f32x4.eq(v128.load(scores + (at << 2)), most));
      column = select<usize>(at + <usize>ctz(hits), column, hits);
    }
    store<i32>(best, <i32>column);
  }
}
