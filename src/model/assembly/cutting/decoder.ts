import { BLOCK } from '../base/lexicon';
import { Buffer } from '../base/memory';
import { Status } from '../base/status';
import { scoreMargins, scoreSuffixes, traceBest } from '../viterbi';
import { Network } from '../window/network';
import { REACH } from '../window/table';
import { respell } from './respelling';
import { applyRules, hasRules } from './rules';
import { cells, marks, readTexts, scores, Text, textCount, textNumber } from './texts';
import { applyUserWords } from './user-words';

// From texts to their best paths and margins. The window network runs here, and any other in the host.

/** The window network's sums for so many cells leave the processor's cache to its tables. */
const SMALL_BLOCK = 512;

let network: Network | null = null;
/** Enough that the network never sees one text from the next. */
let separators = 1;
const moves = memory.data(32, 16);
const suffixes = new Buffer();
const margins = new Buffer();

/** How many texts have their scores, and whether the rules and the user's words have acted on them. */
let scored = 0;
let isAdjusted = false;
/** The first cell of the block that `nextBlock` gave. */
let blockStart = 0;

export function useNetwork(own: Network): void {
  network = own;
  separators = max(REACH, own.layers.widest);
}

/** `transitions` is 0, or the score of going from label `i` to label `j` at `4 * i + j`. Only legal moves are read. */
export function useHostNetwork(needed: i32, transitions: usize): void {
  separators = needed;
  for (let move = 0; move < 8 && transitions; move++) {
    const label = move & 3;
    store<f32>(
      moves + (move << 2),
      load<f32>(transitions + ((4 * label + 2 * (label & 1) + (move >> 2)) << 2)),
    );
  }
}

export function startTexts(at: usize, size: usize, terminator: u32): Status {
  scored = 0;
  isAdjusted = false;
  return readTexts(at, size, terminator, separators);
}

/** The size of the next run of cells to score, or 0. It holds whole texts, and only one if that is long. */
export function nextBlock(): i32 {
  while (scored < textCount && textNumber(scored).isDecided) scored++;
  if (scored === textCount) return 0;
  blockStart = textNumber(scored).first - separators;
  let size = 0;
  for (; scored < textCount; scored++) {
    const text = textNumber(scored);
    const longer = text.first + text.length + separators - blockStart;
    if (size && longer > (network ? SMALL_BLOCK : BLOCK)) break;
    size = longer;
  }
  return size;
}

export function blockCells(): usize {
  return cells + (blockStart << 2);
}

export function blockScores(): usize {
  return scores + (blockStart << 4);
}

/** Scores what the host has not. */
export function scoreTexts(): Status {
  if (isAdjusted) return Status.BadCall;
  const own = network;
  for (let size = nextBlock(); size; size = nextBlock()) {
    if (!own) return Status.NeedsHost;
    own.score(blockCells(), size, blockScores());
  }
  for (let i = 0; i < textCount; i++) {
    const text = textNumber(i);
    if (text.isDecided) continue;
    const first = cells + (text.first << 2);
    const its = scores + (text.first << 4);
    if (own && hasRules()) {
      respell(own, first, text.length, separators, its);
      applyRules(first, text.length, its);
    }
    applyUserWords(first, text.length, its);
  }
  isAdjusted = true;
  return Status.Ok;
}

/** Leaves the best path in the text's marks. */
export function decode(text: Text): void {
  if (!text.length || text.isDecided) return;
  // The scores are needed no more, so the suffixes take their place.
  const own = scores + (text.first << 4);
  scoreSuffixes(own, marks + text.first, text.length, moves, own);
  traceBest(marks + text.first, text.length, moves, own);
}

/** The same, and returns the address of the margin of the gap after each cell. */
export function decodeWithMargins(text: Text): usize {
  const count = text.length;
  const found = margins.reserve(count << 2);
  if (text.isDecided) for (let i = 0; i < count; i++) store<f32>(found + (i << 2), Infinity);
  if (!count || text.isDecided) return found;
  const own = scores + (text.first << 4);
  const rest = suffixes.reserve(count << 4);
  scoreSuffixes(own, marks + text.first, count, moves, rest);
  scoreMargins(own, marks + text.first, count, moves, rest, found);
  traceBest(marks + text.first, count, moves, rest);
  return found;
}
