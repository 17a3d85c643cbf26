// From a lexicon's matches (start, length and value; -1 for one to ignore) to features.

/**
 * Replaces each match's word number by one of 16 classes, from how often the training data has the string
 * as a word and how often as something else. A string that was never a word gets -1.
 */
export function classifyKnown(matches: usize, count: i32, counts: usize): void {
  for (let match = matches; match < matches + <usize>count * 12; match += 12) {
    const entry = counts + ((<usize>load<i32>(match, 8)) << 3);
    const word = load<i32>(entry);
    const other = load<i32>(entry, 4);
    const often = <i32>(word > 1) + <i32>(word > 3) + <i32>(word > 15);
    const doubt = <i32>(other * 8 > word) + <i32>(other > word) + <i32>(other > word * 8);
    store<i32>(match, select<i32>((often * 4 + doubt) * 2, -1, word > 0), 8);
  }
}

function emit(out: usize, position: i32, row: i32): usize {
  store<i32>(out, position);
  store<i32>(out, row, 4);
  return out + 8;
}

/** A character that no word covers costs as much as two words. */
const STRAY = 2;

/** Lowers the count at `to`, if a step of this cost from `from` does better. */
function relax(from: usize, to: usize, cost: i32): void {
  store<i32>(to, min(load<i32>(to), load<i32>(from) + cost));
}

/**
 * Writes for each gap the fewest words that cover the cells before it, and the fewest that cover those after it.
 * Returns the length of all matches together. `steps` has room for two numbers for each match and cell.
 */
export function countFewestWords(matches: usize, count: i32, cells: i32, fewest: usize, steps: usize): i32 {
  // Matches and stray characters go into one list by start, since no one can predict how many start at a cell.
  const end = steps + <usize>(count + cells) * 8;
  memory.fill(steps, 0, end - steps);
  let length = 0;
  for (let i = 0; i < count; i++, matches += 12) {
    const size = load<i32>(matches, 4);
    length += size;
    const step = steps + ((<usize>(i + load<i32>(matches))) << 3);
    store<i32>(step, size);
    store<i32>(step, select<i32>(1, 999, load<i32>(matches, 8) >= 0) - STRAY, 4);
  }
  memory.fill(fewest, 0x3f, (cells + 1) << 3);
  let before = fewest;
  let after = fewest + ((<usize>cells) << 3) + 4;
  store<i32>(before, 0);
  store<i32>(after, 0);
  // A size of 0 is a stray character, which ends the steps from its cell.
  for (let forth = steps, back = end - 8; forth < end; forth += 8, back -= 8) {
    const ahead = <usize>load<i32>(forth);
    relax(before, before + (max<usize>(ahead, 1) << 3), load<i32>(forth, 4) + STRAY);
    before += (<usize>(ahead === 0)) << 3;
    const behind = <usize>load<i32>(back);
    after -= (<usize>(behind === 0)) << 3;
    relax(after + (max<usize>(behind, 1) << 3), after, load<i32>(back, 4) + STRAY);
  }
  return length;
}

/** Writes a row for the first character of a word, the next for each inner one, and the third for the last. */
function emitWord(out: usize, start: i32, last: i32, row: i32): usize {
  out = emit(out, start, row);
  emit(out, last, row + 2);
  out += (<usize>(last > start)) << 3;
  for (let position = start + 1; position < last; position++) out = emit(out, position, row + 1);
  return out;
}

/**
 * Writes the features of matches whose values point into `sets`, at a count that classes follow. The first 54 rows
 * are for a word's length, up to 6, and for how many words more than the fewest a path through it needs, up to 2.
 * Each class then has 9, for lengths up to 3. Returns how many features there are.
 */
export function wordFeatures(matches: usize, count: i32, fewest: usize, sets: usize, features: usize): i32 {
  let out = features;
  for (let match = matches; match < matches + <usize>count * 12; match += 12) {
    const value = load<i32>(match, 8);
    if (value < 0) continue;
    const start = load<i32>(match);
    const length = load<i32>(match, 4);
    const last = start + length - 1;
    const through =
      load<i32>(fewest + ((<usize>start) << 3)) + 1 + load<i32>(fewest + ((<usize>last) << 3), 12);
    const detour = min(2, through - load<i32>(fewest, 4));
    out = emitWord(out, start, last, detour * 18 + (min(length, 6) - 1) * 3);
    const set = sets + ((<usize>value) << 1);
    for (let i = min<usize>(load<u16>(set), 16); i > 0; i--) {
      out = emitWord(out, start, last, 54 + <i32>load<u16>(set + (i << 1)) * 9 + (min(length, 3) - 1) * 3);
    }
  }
  return <i32>((out - features) >> 3);
}
