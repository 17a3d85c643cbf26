// What tags and rows are predicted from. Training reads the same features.
import { allocate } from '../base/memory';
import { mix, sumWeights } from '../linear';
import { settings, WEIGHT_MASK } from './sources';

/** Each kind of feature is learnt at a rate of its own, as in src/training/rows/learn.ts. */
export enum Learning {
  /** What the tables say of an option. */
  Evidence,
  /** Shared by all words. */
  General,
  /** Of one word. */
  Lexical,
  /** Whether the project's own gold has an option. */
  Own,
}

/** A list of hashes, which differ from those of every other list. */
export class Features {
  at: usize;

  constructor(
    public count: i32,
    public learning: Learning,
    private salt: u32,
  ) {
    this.at = allocate(count << 2);
  }

  /** A feature is the conjunction of a few hashes. */
  @inline
  set(index: u32, a: u32, b: u32 = 0, c: u32 = 0): void {
    this.put(index, index * 0x9e3779b1 + a * 0x2c1b3c6d + b * 0x297a2d39 + c * 0x85ebca6b);
  }

  /** A feature that is the same wherever in the list it stands. */
  @inline
  put(index: u32, hash: u32): void {
    store<u32>(this.at + (index << 2), (this.salt + hash) & WEIGHT_MASK);
  }

  /** The same for small numbers. */
  @inline
  setNumbers(index: u32, a: u32, b: u32 = 0, c: u32 = 0, d: u32 = 0): void {
    this.set(index, mix(a * 0x2c1b3c6d + b * 0x297a2d39 + index, c * 0x85ebca6b + d * 0x27d4eb2f + 1));
  }

  /** The same as `score`, and quicker, for a multiple of four features with a label as their offset. */
  @inline
  scoreSome(label: u32, from: usize, to: usize): i32 {
    const weights = settings.weights + label;
    let sum = 0;
    for (let at = this.at + (from << 2), end = this.at + (to << 2); at < end; at += 16) {
      sum += <i32>load<i8>(weights + load<u32>(at)) + <i32>load<i8>(weights + load<u32>(at, 4));
      sum += <i32>load<i8>(weights + load<u32>(at, 8)) + <i32>load<i8>(weights + load<u32>(at, 12));
    }
    return sum;
  }

  @inline
  score(offset: u32): i32 {
    return sumWeights(settings.weights, WEIGHT_MASK, this.at, this.count, offset);
  }
}
