import { findKeys, indexKeys } from '../features';
import { allocate } from './memory';

/** A hash table from keys, none of which is 0, to their places in a list. */
export class KeyIndex {
  buckets: usize;
  mask: u32;

  constructor(keys: usize, count: i32) {
    const mask = ((<u32>1) << (32 - clz<u32>((count + 1) >> 1))) - 1;
    this.mask = mask;
    this.buckets = allocate((<usize>mask + 1) << 5);
    indexKeys(keys, count, this.buckets, mask);
  }

  /** -1 for a key that is not there. */
  @inline
  get(key: u32): i32 {
    for (let probe = key; ; probe++) {
      const bucket = this.buckets + <usize>((probe & this.mask) << 5);
      const hit = i32x4.bitmask(i32x4.eq(v128.load(bucket), i32x4.splat(key)));
      if (hit) return load<i32>(bucket + <usize>(ctz(hit) << 2), 16);
      if (!load<u32>(bucket, 12)) break;
    }
    return -1;
  }

  /** For each of `keys` that is there, writes its number among them and its place in the list. Returns how many. */
  findAll(keys: usize, count: i32, pairs: usize): i32 {
    return findKeys(keys, count, this.buckets, this.mask, pairs);
  }
}
