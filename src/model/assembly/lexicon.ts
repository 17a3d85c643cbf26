// Walks the automaton that lexicon.ts lays out.

const LONGEST_WORD = 24;

/** The state that `label` leads to, or 0. */
function follow(units: usize, state: usize, label: u32): usize {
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
  if (!v128.any_true(hits) || edge >= count) return 0;
  return units + ((<usize>load<u32>(state + (count << 1) + (edge << 2), 6)) << 1);
}

/** Fills a table from each character to its state, since the root has thousands of edges. */
export function indexRoot(units: usize, root: usize, first: usize): void {
  const state = units + (root << 1);
  for (let edge: usize = 0; edge < <usize>load<u16>(state, 4); edge++) {
    const label = load<u16>(state + (edge << 1), 6);
    store<u32>(first + ((<usize>label) << 2), <u32>follow(units, state, label));
  }
}

/** Writes start, length and value of each word that starts in the first `count` cells. Returns how many. */
export function findWords(units: usize, first: usize, cells: usize, count: i32, matches: usize): i32 {
  let out = matches;
  for (let start = 0; start < count; start++) {
    const cell = cells + ((<usize>start) << 2);
    let state = <usize>load<u32>(first + ((<usize>load<u16>(cell)) << 2));
    for (let length = 1; state; length++) {
      const value = load<i32>(state);
      store<i32>(out, start);
      store<i32>(out, length, 4);
      store<i32>(out, value, 8);
      out += select<usize>(12, 0, value >= 0);
      if (length === LONGEST_WORD) break;
      state = follow(units, state, load<u16>(cell + ((<usize>length) << 2)));
    }
  }
  return <i32>((out - matches) / 12);
}
