import { touch } from './base/memory';

// A feature is a pair of 32-bit numbers: a position in the block, and a row of a table.

/** Writes the key of the n-gram that starts at each cell. `types` has a bit for each place that takes only the type. No key is 0. */
export function hashGrams(cells: usize, count: i32, order: i32, types: i32, keys: usize): void {
  for (let at: usize = 0; at < (<usize>count) << 2; at += 16) {
    let key = i32x4.splat(0x2545f491);
    for (let i = 0; i < order; i++) {
      const part = v128.and(
        v128.load(cells + at + ((<usize>i) << 2)),
        i32x4.splat((types >> i) & 1 ? 0xff0000 : 0xffff),
      );
      key = i32x4.mul(v128.xor(key, part), i32x4.splat(0x7feb352d));
      key = v128.xor(key, i32x4.shr_u(key, 15));
    }
    v128.store(keys + at, i32x4.max_u(key, i32x4.splat(1)));
  }
}

/** Fills a hash table whose buckets hold four keys and then their four rows. */
export function indexKeys(keys: usize, count: i32, buckets: usize, mask: u32): void {
  for (let row = 0; row < count; row++) {
    const key = load<u32>(keys + ((<usize>row) << 2));
    for (let probe = key; ; probe++) {
      const bucket = buckets + <usize>((probe & mask) << 5);
      const free = i32x4.bitmask(i32x4.eq(v128.load(bucket), i32x4.splat(0)));
      if (!free) continue;
      store<u32>(bucket + <usize>(ctz(free) << 2), key);
      store<i32>(bucket + <usize>(ctz(free) << 2), row, 16);
      break;
    }
  }
}

/** A table with no more buckets stays in the processor's cache. */
const FEW_BUCKETS: u32 = 1024;

/** Writes a feature for each key that the table has. Returns how many. */
export function findKeys(keys: usize, count: i32, buckets: usize, mask: u32, features: usize): i32 {
  if (mask > FEW_BUCKETS)
    for (let at = keys; at < keys + ((<usize>count) << 2); at += 4)
      touch(buckets + <usize>((load<u32>(at) & mask) << 5));
  let out = features;
  for (let position = 0; position < count; position++) {
    const key = load<u32>(keys + ((<usize>position) << 2));
    for (let probe = key; ; probe++) {
      const bucket = buckets + <usize>((probe & mask) << 5);
      const hit = i32x4.bitmask(i32x4.eq(v128.load(bucket), i32x4.splat(key)));
      // Stored either way: whether a key is there cannot be predicted, and a branch would cost more.
      store<i32>(out, position);
      store<i32>(out, load<i32>(bucket + <usize>((ctz(hit) & 3) << 2), 16), 4);
      out += (<usize>(hit !== 0)) << 3;
      if (hit | (<i32>(load<u32>(bucket, 12) === 0))) break;
    }
  }
  return <i32>((out - features) >> 3);
}

function add4(to: usize, from: usize, offset: usize): void {
  v128.store(to + offset, f32x4.add(v128.load(to + offset), v128.load(from + offset)));
}

/** Adds up to 32 floats. Where `width` is a constant, the compiler leaves only the additions. */
function addFew(to: usize, from: usize, width: usize): void {
  add4(to, from, 0);
  if (width > 4) add4(to, from, 16);
  if (width > 8) add4(to, from, 32);
  if (width > 12) add4(to, from, 48);
  if (width > 16) add4(to, from, 64);
  if (width > 20) add4(to, from, 80);
  if (width > 24) add4(to, from, 96);
  if (width > 28) add4(to, from, 112);
}

/** Adds `width` floats, a multiple of 4. */
export function addFloats(to: usize, from: usize, width: usize): void {
  for (; width > 32; width -= 32, to += 128, from += 128) addFew(to, from, 32);
  if (width) addFew(to, from, width);
}

function addEach(features: usize, count: i32, rows: usize, width: usize, sums: usize, stride: usize): void {
  for (const end = features + ((<usize>count) << 3); features < end; features += 8) {
    const to = sums + ((<usize>load<i32>(features) * stride) << 2);
    const from = rows + ((<usize>load<i32>(features, 4) * width) << 2);
    if (width > 32) addFloats(to, from, width);
    else addFew(to, from, width);
  }
}

/** Adds each feature's row to `sums` at its position. A row wider than `stride` covers the next positions too. */
export function addRows(
  features: usize,
  count: i32,
  rows: usize,
  width: usize,
  sums: usize,
  stride: usize,
): void {
  // The widths that take most of the time get loops of their own.
  if (width === 4) addEach(features, count, rows, 4, sums, stride);
  else if (width === 12) addEach(features, count, rows, 12, sums, stride);
  else if (width === 16) addEach(features, count, rows, 16, sums, stride);
  else if (width === 20) addEach(features, count, rows, 20, sums, stride);
  else if (width === 32) addEach(features, count, rows, 32, sums, stride);
  else addEach(features, count, rows, width, sums, stride);
}

/** Turns rows of bytes, each row with its own scale, into floats. */
export function expandRows(bytes: usize, scales: usize, count: i32, width: i32, rows: usize): void {
  for (let row = 0; row < count; row++) {
    // A scale is stored as the upper half of a float.
    const scale = i32x4.splat((<i32>load<u16>(scales + ((<usize>row) << 1))) << 16);
    for (let i = 0; i < width; i += 4, bytes += 4, rows += 16) {
      const whole = i32x4.extend_low_i16x8_s(i16x8.extend_low_i8x16_s(v128.load32_zero(bytes)));
      v128.store(rows, f32x4.mul(f32x4.convert_i32x4_s(whole), scale));
    }
  }
}
