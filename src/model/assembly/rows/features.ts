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
    const hash = this.salt + index * 0x9e3779b1 + a * 0x2c1b3c6d + b * 0x297a2d39 + c * 0x85ebca6b;
    store<u32>(this.at + (index << 2), hash);
  }

  /** The same for small numbers. */
  @inline
  setNumbers(index: u32, a: u32, b: u32 = 0, c: u32 = 0, d: u32 = 0): void {
    this.set(index, mix(mix(mix(mix(index + 1, a), b), c), d));
  }

  @inline
  get(index: i32): u32 {
    return load<u32>(this.at + (index << 2));
  }

  @inline
  score(offset: u32): i32 {
    return sumWeights(settings.weights, WEIGHT_MASK, this.at, this.count, offset);
  }
}
