import { addFloats } from '../../model/assembly/features';
import { top } from '../../model/assembly/vectors';

/** Four xorshift generators. */
let noise = i32x4(1, 2, 3, 4);

export function seedNoise(a: i32, b: i32, c: i32, d: i32): void {
  noise = v128.or(i32x4(a, b, c, d), i32x4.splat(1));
}

function advance(state: v128): v128 {
  state = v128.xor(state, i32x4.shl(state, 13));
  state = v128.xor(state, i32x4.shr_u(state, 17));
  return v128.xor(state, i32x4.shl(state, 5));
}

/** Writes dropout's factors, and zeros at separators. */
export function drawMask(cells: usize, count: i32, width: i32, dropout: f32, mask: usize): void {
  const least = i16x8.splat(<i16>(dropout * 65535));
  let state = noise;
  for (let position = 0; position < count; position++, cells += 4) {
    const factor = f32x4.splat(load<u32>(cells) ? 1 / (1 - dropout) : 0);
    for (let i = 0; i < width; i += 8, mask += 32) {
      state = advance(state);
      const kept = i16x8.ge_u(state, least);
      v128.store(mask, v128.and(factor, i32x4.extend_low_i16x8_s(kept)));
      v128.store(mask, v128.and(factor, i32x4.extend_high_i16x8_s(kept)), 16);
    }
  }
  noise = state;
}

/** Removes a share of the features at random. Returns how many are left. */
export function dropFeatures(features: usize, count: i32, share: f32): i32 {
  let out = features;
  for (let feature = features; feature < features + ((<usize>count) << 3); feature += 8) {
    noise = advance(noise);
    store<u64>(out, load<u64>(feature));
    out += (<usize>(<f32>i16x8.extract_lane_u(noise, 0) >= share * 65536)) << 3;
  }
  return <i32>((out - features) >> 3);
}

export function multiplyEach(values: usize, factors: usize, size: usize): void {
  for (let at: usize = 0; at < size << 2; at += 16) {
    v128.store(values + at, f32x4.mul(v128.load(values + at), v128.load(factors + at)));
  }
}

/** Multiplies by `factor`. What becomes negligible becomes 0, since denormal numbers are slow. */
export function shrink(values: usize, size: usize, factor: f32): void {
  for (let at = values; at < values + (size << 2); at += 16) {
    const value = f32x4.mul(v128.load(at), f32x4.splat(factor));
    v128.store(at, v128.and(value, f32x4.gt(f32x4.abs(value), f32x4.splat(1e-20))));
  }
}

/**
 * Sums the gradient of each row that the features touch. `slots` has a zero for each row of the table, and gets
 * the address of the row's sum; `touched` lists the rows. Returns how many there are.
 */
export function gatherGradients(
  features: usize,
  count: i32,
  gradient: usize,
  stride: usize,
  width: usize,
  slots: usize,
  touched: usize,
  sums: usize,
): i32 {
  let rows: usize = 0;
  for (let feature = features; feature < features + ((<usize>count) << 3); feature += 8) {
    const row = <usize>load<i32>(feature, 4);
    const slot = <usize>load<u32>(slots + (row << 2));
    const sum = select<usize>(slot, sums + ((rows * width) << 2), slot !== 0);
    store<u32>(slots + (row << 2), <u32>sum);
    store<u32>(touched + (rows << 2), <u32>row);
    rows += <usize>(slot === 0);
    addFloats(sum, gradient + ((<usize>load<i32>(feature) * stride) << 2), width);
  }
  return <i32>rows;
}

/** RMSProp with one mean square for each row. It leaves `slots` and `sums` zeroed. */
export function updateRows(
  rows: usize,
  width: usize,
  squares: usize,
  slots: usize,
  touched: usize,
  sums: usize,
  count: i32,
  rate: f32,
  trust: f32,
  damping: f32,
): void {
  for (let i: usize = 0; i < <usize>count; i++) {
    const row = <usize>load<u32>(touched + (i << 2));
    let lanes = f32x4.splat(0);
    for (let at = sums; at < sums + (width << 2); at += 16) {
      lanes = f32x4.add(lanes, f32x4.mul(v128.load(at), v128.load(at)));
    }
    lanes = f32x4.add(lanes, v128.shuffle<f32>(lanes, lanes, 2, 3, 0, 1));
    const square =
      load<f32>(squares + (row << 2)) +
      (f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1)) / <f32>width;
    store<f32>(squares + (row << 2), square);
    store<u32>(slots + (row << 2), 0);
    const step = f32x4.splat(rate / (sqrt<f32>(square * trust) + damping));
    const weights = rows + ((row * width) << 2);
    for (let at = weights; at < weights + (width << 2); at += 16, sums += 16) {
      v128.store(at, f32x4.sub(v128.load(at), f32x4.mul(v128.load(sums), step)));
      v128.store(sums, f32x4.splat(0));
    }
  }
}

/** The inverse of `expandRows`. A row that came from there gets the same bytes back. */
export function packRows(rows: usize, count: i32, width: usize, bytes: usize, scales: usize): void {
  for (let row = 0; row < count; row++, scales += 2) {
    let lanes = f32x4.splat(1e-20);
    for (let at = rows; at < rows + (width << 2); at += 16)
      lanes = f32x4.pmax(lanes, f32x4.abs(v128.load(at)));
    const largest = f32x4.extract_lane(top(lanes), 0);
    const scale = (reinterpret<u32>(largest / 127) + 0x8000) & 0xffff0000;
    store<u16>(scales, scale >> 16);
    for (let i: usize = 0; i < width; i += 4, rows += 16, bytes += 4) {
      const whole = i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.div(v128.load(rows), i32x4.splat(scale))));
      const halves = i16x8.narrow_i32x4_s(whole, whole);
      v128.store32_lane(bytes, i8x16.narrow_i16x8_s(halves, halves), 0);
    }
  }
}
