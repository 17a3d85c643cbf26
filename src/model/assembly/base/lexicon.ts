import { findWords, follow, indexStarts, keyOfPair, LONGEST_WORD, targetOf } from '../lexicon';
import { KeyIndex } from './keys';
import { allocate } from './memory';

/** The most cells that a network or a lexicon takes at a time. */
export const BLOCK = 2048;

let scratch: usize = 0;

/** Maps the characters of cells to numbers, by the automaton that `buildLexicon` lays out in `length` units. */
export class Lexicon {
  /** Start, length and value of each word that `find` found, in order of start and then length. */
  matches: usize = allocate(BLOCK * LONGEST_WORD * 12);
  private singles: usize;
  private states: usize;
  private pairs: KeyIndex;

  constructor(
    private units: usize,
    length: i32,
  ) {
    const root = <usize>load<u32>(units + ((<usize>length - 2) << 1));
    const state = units + (root << 1);
    let count = 0;
    for (let edge: usize = 0; edge < <usize>load<u16>(state, 4); edge++)
      count += load<u16>(targetOf(units, state, edge), 4);
    const keys = allocate(count << 2);
    const singles = allocate(0x10000 << 2);
    const states = allocate(count << 2);
    indexStarts(units, root, singles, keys, states);
    this.pairs = new KeyIndex(keys, count);
    this.singles = singles;
    this.states = states;
    if (!scratch) scratch = allocate(BLOCK * 16 * (1 + LONGEST_WORD));
  }

  /** Finds the words that start in up to `BLOCK` cells, and returns how many. They may run on until a cell of 0. */
  find(cells: usize, count: i32): i32 {
    const pairs = this.pairs;
    return findWords(
      this.units,
      this.singles,
      pairs.buckets,
      pairs.mask,
      this.states,
      cells,
      count,
      scratch,
      this.matches,
    );
  }

  /** The value of the word in these cells, or -1. */
  get(cells: usize, length: i32): i32 {
    const first = <u32>load<u16>(cells);
    if (length < 2) return length ? load<i32>(this.singles + (first << 2)) - 1 : -1;
    const pair = this.pairs.get(keyOfPair(first, load<u16>(cells, 4)));
    let state: usize = pair < 0 ? 0 : <usize>load<u32>(this.states + (pair << 2));
    for (let i = 2; i < length && state; i++) state = follow(this.units, state, load<u16>(cells + (i << 2)));
    return state ? load<i32>(state) : -1;
  }
}
