import { top } from './vectors';

// A vector holds a score for each label: M, E, B, S. A label's number is 2 × (cut before it) + (cut after it), so each
// label has two successors. `moves` holds the scores of going from each label to its successor with no cut after it,
// and then to the one with a cut. `marks` has a byte for the gap after each position: `|`, `-` or `?`.

const CUT = 124;
const JOINED = 45;

/** Rules out the labels that contradict the gap after them. */
function ban(mark: usize): v128 {
  const clash = i32x4.eq(i32x4.splat(load<u8>(mark)), i32x4(CUT, JOINED, CUT, JOINED));
  return v128.and(clash, f32x4.splat(-Infinity));
}

/** Only differences matter, so this keeps a long text's sums small enough to be exact. */
function level(scores: v128): v128 {
  return f32x4.sub(scores, top(scores));
}

/** For each label, the best score from the next position on, if no cut follows that; and if one does. */
function ifJoined(next: v128, moves: usize): v128 {
  return f32x4.add(v128.shuffle<f32>(next, next, 0, 2, 0, 2), v128.load(moves));
}

function ifCut(next: v128, moves: usize): v128 {
  return f32x4.add(v128.shuffle<f32>(next, next, 1, 3, 1, 3), v128.load(moves, 16));
}

/** Writes for each position and label the best score from there to the end. */
export function scoreSuffixes(scores: usize, marks: usize, count: i32, moves: usize, suffixes: usize): void {
  let rest = f32x4.splat(0);
  for (let i = count - 1; i >= 0; i--) {
    let here = f32x4.add(f32x4.add(v128.load(scores + ((<usize>i) << 4)), ban(marks + i)), rest);
    // Each step waits for the one before, and levelling would double the wait.
    if (!(i & 3)) here = level(here);
    v128.store(suffixes + ((<usize>i) << 4), here);
    rest = f32x4.pmax(ifJoined(here, moves), ifCut(here, moves));
  }
}

/** Writes each gap's margin. It reads the constraints in `marks`, so it comes before `traceBest`. */
export function scoreMargins(
  scores: usize,
  marks: usize,
  count: i32,
  moves: usize,
  suffixes: usize,
  margins: usize,
): void {
  const fromJoined = v128.shuffle<f32>(v128.load(moves), v128.load(moves, 16), 0, 4, 1, 5);
  const fromCut = v128.shuffle<f32>(v128.load(moves), v128.load(moves, 16), 2, 6, 3, 7);
  let before = f32x4(-Infinity, -Infinity, 0, 0);
  for (let i: usize = 0; i < <usize>count; i++) {
    const through = f32x4.add(before, v128.load(suffixes + (i << 4)));
    const best = f32x4.pmax(through, v128.shuffle<f32>(through, through, 2, 3, 0, 1));
    store<f32>(margins + (i << 2), abs<f32>(f32x4.extract_lane(best, 0) - f32x4.extract_lane(best, 1)));
    const here = level(f32x4.add(f32x4.add(v128.load(scores + (i << 4)), ban(marks + i)), before));
    before = f32x4.pmax(
      f32x4.add(v128.shuffle<f32>(here, here, 0, 0, 1, 1), fromJoined),
      f32x4.add(v128.shuffle<f32>(here, here, 2, 2, 3, 3), fromCut),
    );
  }
}

/** Overwrites `marks` with the best path. */
export function traceBest(marks: usize, count: i32, moves: usize, suffixes: usize): void {
  let label: usize = 2 + <usize>(load<f32>(suffixes, 12) > load<f32>(suffixes, 8));
  for (let i: usize = 0; ;) {
    store<u8>(marks + i, select<i32>(CUT, JOINED, label & 1));
    if (++i === <usize>count) break;
    // Deciding for all four labels takes less time than waiting to know which.
    const next = v128.load(suffixes + (i << 4));
    const cuts = <usize>i32x4.bitmask(f32x4.gt(ifCut(next, moves), ifJoined(next, moves)));
    label = ((label & 1) << 1) + ((cuts >> label) & 1);
  }
}
