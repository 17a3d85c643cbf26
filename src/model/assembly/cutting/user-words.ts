import { characterOf } from '../base/characters';
import { writeCells } from '../base/graphemes';
import { Buffer } from '../base/memory';
import { mix } from '../linear';
import { Trie } from './trie';

// A user's own words. They act on the scores and not through features, so they work with any network. The longest
// word at a place wins, unless the network is sure that it starts or ends inside another word, as 京都 does in 東京都.

/** By how much each character of a user's word prefers its label to any other. */
const PREFERENCE: f64 = 2;
const BEFORE = 2;
const AFTER = 1;

const trie = new Trie();
const spelling = new Buffer();
let total = 0;

export function forgetUserWords(): void {
  trie.clear();
  total = 0;
}

/**
 * Keeps some UTF-8 whole from now on, or no longer. It counts once for each `owner`, such as the hash of a listed word
 * that it is a form of, and for each spelling: ＰＣ and PC have the same cells.
 */
export function setUserWord(at: usize, size: usize, isListed: bool, owner: u32 = 0): void {
  const cells = spelling.reserve(size << 2);
  const length = writeCells(at, size, cells);
  if (!length) return;
  let node = 0;
  for (let i = 0; i < length; i++) node = trie.reach(node, characterOf(load<u32>(cells + (i << 2))));
  for (let i: usize = 0; i < size; i++) owner = mix(owner + 1, load<u8>(at + i));
  const own = trie.reach(node, owner | 0x80000000);
  const change = <i32>isListed - trie.countAt(own);
  trie.add(own, change);
  trie.add(node, change);
  total += change;
}

function scoreOf(position: usize, label: i32): f64 {
  return load<f32>(position + (label << 2));
}

/** How much better a position scores with no cut on one side of it. */
function objection(position: usize, side: i32): f64 {
  const joined = max(scoreOf(position, 0), scoreOf(position, 3 - side));
  return joined - max(scoreOf(position, side), scoreOf(position, 3));
}

/** To a cut before a position that is not the text's first. */
function objectionToCut(position: usize): f64 {
  return (objection(position - 16, AFTER) + objection(position, BEFORE)) / 2;
}

function prefer(position: usize, label: i32): void {
  const rival = max(
    scoreOf(position, label ^ 1),
    max(scoreOf(position, label ^ 2), scoreOf(position, label ^ 3)),
  );
  store<f32>(position + (label << 2), <f32>max(scoreOf(position, label), rival + PREFERENCE));
}

function allowCut(position: usize, side: i32): void {
  const amount = max<f64>(0, objection(position, side));
  store<f32>(position + (side << 2), <f32>(scoreOf(position, side) + amount));
  store<f32>(position, <f32>(scoreOf(position, 3) + amount), 12);
}

/** A long word is seldom there by chance, so the network may object more strongly to its ends. */
function fits(scores: usize, count: i32, start: i32, end: i32): bool {
  const before = start ? objectionToCut(scores + (start << 4)) : 0;
  const after = end < count ? objectionToCut(scores + (end << 4)) : 0;
  return max(before, after) < <f64>max(2, 3 * (end - start - 1));
}

/** Changes the scores of one text. */
export function applyUserWords(cells: usize, count: i32, scores: usize): void {
  if (!total) return;
  for (let start = 0; start < count; start++) {
    let chosen = 0;
    for (let end = start, node = 0; end < count;) {
      if (!(node = trie.follow(node, characterOf(load<u32>(cells + (end++ << 2)))))) break;
      if (trie.countAt(node) && fits(scores, count, start, end)) chosen = end;
    }
    if (!chosen) continue;
    for (let i = start; i < chosen; i++)
      prefer(scores + (i << 4), (i === start ? BEFORE : 0) + (i === chosen - 1 ? AFTER : 0));
    allowCut(scores + ((start - 1) << 4), AFTER);
    allowCut(scores + (chosen << 4), BEFORE);
    start = chosen - 1;
  }
}
