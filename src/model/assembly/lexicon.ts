import { touch } from './base/memory';
import { findKeys } from './features';

// Walks the automaton that lexicon.ts lays out.

export const LONGEST_WORD = 24;

export function targetOf(units: usize, state: usize, edge: usize): usize {
  return units + ((<usize>load<u32>(state + ((<usize>load<u16>(state, 4)) << 1) + (edge << 2), 6)) << 1);
}

/** The state that `label` leads to, or 0. */
export function follow(units: usize, state: usize, label: u32): usize {
  const count = <usize>load<u16>(state, 4);
  let at = state + 6;
  for (let left = count; left > 16;) {
    const half = left >> 1;
    at += select<usize>(half << 1, 0, <u32>load<u16>(at + (half << 1)) <= label);
    left -= half;
  }
  const wanted = i16x8.splat(<i16>label);
  const hits = i8x16.narrow_i16x8_s(i16x8.eq(v128.load(at), wanted), i16x8.eq(v128.load(at, 16), wanted));
  const edge = ((at - state - 6) >> 1) + <usize>ctz(i8x16.bitmask(hits));
  return select<usize>(targetOf(units, state, edge), 0, (<i32>(edge < count)) & (<i32>v128.any_true(hits)));
}

/** A different key for every two characters. It is 0 only for U+FFFF twice, which no cell holds. */
export function keyOfPair(first: u32, second: u32): u32 {
  const key = (((first << 16) | second) + 1) * 0x7feb352d;
  return key ^ (key >>> 15);
}

/**
 * The states near the root have up to thousands of edges, so tables stand in for the first two steps. This writes
 * each character's value plus 1, and the key and state of each two characters that begin a word.
 */
export function indexStarts(units: usize, root: usize, singles: usize, keys: usize, states: usize): void {
  root = units + (root << 1);
  for (let i: usize = 0; i < <usize>load<u16>(root, 4); i++) {
    const first = load<u16>(root + (i << 1), 6);
    const state = targetOf(units, root, i);
    store<i32>(singles + ((<usize>first) << 2), load<i32>(state) + 1);
    for (let j: usize = 0; j < <usize>load<u16>(state, 4); j++, keys += 4, states += 4) {
      store<u32>(keys, keyOfPair(first, load<u16>(state + (j << 1), 6)));
      store<u32>(states, <u32>targetOf(units, state, j));
    }
  }
}

/** Notes a word, unless its value is -1, with how many others start where it does. Returns where the next goes. */
function note(out: usize, tallies: usize, start: i32, length: i32, value: i32): usize {
  const tally = tallies + ((<usize>start) << 2);
  const before = load<i32>(tally);
  store<i32>(out, start);
  store<i32>(out, length, 4);
  store<i32>(out, value, 8);
  store<i32>(out, before, 12);
  store<i32>(tally, before + <i32>(value >= 0));
  return out + ((<usize>(value >= 0)) << 4);
}

/**
 * Writes start, length and value of each word that starts in the first `count` cells. Returns how many.
 * All starts take each step together: one start's walk would wait on every read, and end where no one can predict.
 * `scratch` has room for 4 × (1 + LONGEST_WORD) numbers for each cell.
 */
export function findWords(
  units: usize,
  singles: usize,
  buckets: usize,
  mask: u32,
  states: usize,
  cells: usize,
  count: i32,
  scratch: usize,
  matches: usize,
): i32 {
  const size = (<usize>count) << 2;
  const tallies = scratch;
  const keys = tallies + size;
  const walks = keys + size;
  const noted = walks + 2 * size;
  memory.fill(tallies, 0, size);
  let out = noted;
  for (let start = 0; start < count; start++) {
    const at = (<usize>start) << 2;
    const first = load<u16>(cells + at);
    store<u32>(keys + at, keyOfPair(first, load<u16>(cells + at, 4)));
    out = note(out, tallies, start, 1, load<i32>(singles + ((<usize>first) << 2)) - 1);
  }

  let end = walks + ((<usize>findKeys(keys, count, buckets, mask, walks)) << 3);
  for (let walk = walks; walk < end; walk += 8)
    store<u32>(walk, load<u32>(states + ((<usize>load<u32>(walk, 4)) << 2)), 4);
  for (let length = 2; length <= LONGEST_WORD && end > walks; length++) {
    for (let walk = walks; walk < end; walk += 8) {
      touch(load<u32>(walk, 4));
      touch(load<u32>(walk, 4) + 48);
    }
    let kept = walks;
    for (let walk = walks; walk < end; walk += 8) {
      const start = load<i32>(walk);
      const state = <usize>load<u32>(walk, 4);
      out = note(out, tallies, start, length, load<i32>(state));
      const next = follow(units, state, load<u16>(cells + ((<usize>(start + length)) << 2)));
      store<i32>(kept, start);
      store<u32>(kept, <u32>next, 4);
      kept += (<usize>(next !== 0)) << 3;
    }
    end = kept;
  }

  let total = 0;
  for (let tally = tallies; tally < tallies + size; tally += 4) {
    const here = load<i32>(tally);
    store<i32>(tally, total);
    total += here;
  }
  for (let word = noted; word < out; word += 16) {
    const place = load<i32>(tallies + ((<usize>load<i32>(word)) << 2)) + load<i32>(word, 12);
    store<u64>(matches + <usize>place * 12, load<u64>(word));
    store<i32>(matches + <usize>place * 12, load<i32>(word, 8), 8);
  }
  return total;
}
