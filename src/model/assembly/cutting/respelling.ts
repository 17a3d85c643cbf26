// Drawn-out words (ありがとー, おいしーーい) and dashes that stand for ー (コンピュ－タ－) are in no dictionary and in
// little gold. Where the usual spelling gives a longer dictionary word, the network scores that in their place.
import { cellOf, characterOf, Type, typeOf } from '../base/characters';
import { allocate, Buffer } from '../base/memory';
import { lexiconIn } from '../base/vocabulary';
import { Network } from '../window/network';
import { holdsAt, LONG_VOWEL, Rule } from './rules';

export enum Spelling {
  AsWritten,
  /** With the vowel that a mark draws out, or with ー for a dash. */
  Replaced,
  Dropped,
}

/** How far from a mark its word may start or end. */
const REACH: usize = 10;
const SHORTEST = 3;
/** How firmly a dropped mark stays with the character before it. */
const BOND: f32 = 20;
/** The vowel that draws out each hiragana from ぁ on, as it is usually spelled. っ has none. */
const VOWELS =
  'ああいいうういいううああいいうういいううああいいうういいううああいい-うういいうう' +
  'あいういうあああいいいううういいいうううあいういうああううううあいういうああいいう';

const nearby = allocate((2 * REACH + 2) << 2);
const respelled = new Buffer();
const rescored = new Buffer();
/** For each cell of `respelled`, the first of the text's cells that it stands for. */
const origins = new Buffer();

function isDrawl(cell: usize): bool {
  return typeOf(load<u32>(cell)) === Type.Lengthener;
}

function isDash(cell: usize): bool {
  const code = characterOf(load<u32>(cell));
  return code === 45 || code - 0x2010 < 6 || code === 0x2212 || code === 0x2500;
}

/** Whether the cell is a mark that may be respelled, or the first of several. */
export function isMark(cell: usize): bool {
  if (typeOf(load<u32>(cell)) <= Type.Kanji) return false;
  const before = typeOf(load<u32>(cell - 4));
  return before === Type.Hiragana ? isDrawl(cell) : before === Type.Katakana && isDash(cell);
}

/** What takes a mark's place, or 0 for nothing. */
function spell(mark: usize, spelling: Spelling): u32 {
  if (spelling === Spelling.AsWritten) return load<u32>(mark);
  if (isDash(mark)) return cellOf(LONG_VOWEL);
  const index = <i32>characterOf(load<u32>(mark - 4)) - 0x3041;
  const vowel =
    spelling === Spelling.Replaced && <u32>index < <u32>VOWELS.length ? VOWELS.charCodeAt(index) : 0;
  return vowel > 0x3040 ? cellOf(vowel) : 0;
}

/** Where the text goes on after a mark that is spelled so. */
function after(mark: usize, spelling: Spelling): usize {
  const isRun = spelling !== Spelling.AsWritten && isDrawl(mark);
  do mark += 4;
  while (isRun && isDrawl(mark));
  return mark;
}

/** Whether a word has a mark after its first character. */
export function hasMark(cells: usize, length: i32): bool {
  for (let i = 1; i < length; i++) if (isMark(cells + (i << 2))) return true;
  return false;
}

/** Writes a word's cells with its marks spelled so. Returns how many, or 0 if they would not tell the word. */
export function respellWord(cells: usize, length: i32, spelling: Spelling, to: usize): i32 {
  // ながーい is ながい, but すいーつ is not すいつ.
  const last = cells + ((length - 1) << 2);
  if (spelling === Spelling.Dropped && !isDrawl(last) && characterOf(load<u32>(last)) !== 0x3044) return 0;
  let count = 0;
  for (let cell = cells, end = cells + (length << 2); cell < end;) {
    const its = cell > cells && isMark(cell) ? spelling : Spelling.AsWritten;
    if (spell(cell, its)) store<u32>(to + (count++ << 2), spell(cell, its));
    cell = after(cell, its);
  }
  return count < SHORTEST ? 0 : count;
}

/** The length of the longest dictionary word with the character before a mark, if the marks nearby are spelled so. */
function longestAt(mark: usize, spelling: Spelling): i32 {
  let cell = mark;
  while (cell > mark - (REACH << 2) && load<u32>(cell - 4)) cell -= 4;
  let count = 0;
  let anchor = 0;
  while (cell < mark + (REACH << 2) && load<u32>(cell)) {
    if (cell === mark) anchor = count - 1;
    const own = isMark(cell) ? spell(cell, spelling) : load<u32>(cell);
    if (own) store<u32>(nearby + (count++ << 2), own);
    cell = isMark(cell) ? after(cell, spelling) : cell + 4;
  }
  const dictionary = lexiconIn('dictionary');
  let longest = 0;
  for (let start = 0; start <= anchor; start++)
    for (
      let end = max(start + longest, anchor + <i32>(spelling === Spelling.Replaced)) + 1;
      end <= count;
      end++
    )
      if (dictionary.get(nearby + (start << 2), end - start) >= 0) longest = end - start;
  return longest;
}

function bestSpelling(mark: usize): Spelling {
  if (!holdsAt(Rule.Respelling, mark)) return Spelling.AsWritten;
  const written = longestAt(mark, Spelling.AsWritten);
  const replaced = spell(mark, Spelling.Replaced) ? longestAt(mark, Spelling.Replaced) : 0;
  const dropped = isDrawl(mark) ? longestAt(mark, Spelling.Dropped) : 0;
  if (dropped >= max(SHORTEST, max(written, replaced))) return Spelling.Dropped;
  return replaced >= SHORTEST && replaced > written ? Spelling.Replaced : Spelling.AsWritten;
}

/** Spreads one position's scores over a character and the marks that were dropped after it. */
function spread(from: usize, to: usize, count: usize): void {
  const cutBefore = max(load<f32>(from, 8), load<f32>(from, 12)) - max(load<f32>(from), load<f32>(from, 4));
  const cutAfter = max(load<f32>(from, 4), load<f32>(from, 12)) - max(load<f32>(from), load<f32>(from, 8));
  for (let i: usize = 0; i < count; i++) {
    const before: f32 = i ? -BOND : cutBefore;
    const behind: f32 = i + 1 < count ? -BOND : cutAfter;
    v128.store(to + (i << 4), f32x4(0, behind, before, before + behind));
  }
}

/** Scores a text again if any of its marks is better respelled. It has `separators` cells of 0 on either side. */
export function respell(network: Network, cells: usize, count: i32, separators: i32, scores: usize): void {
  const end = cells + (count << 2);
  let cell = cells;
  while (cell < end && !(isMark(cell) && bestSpelling(cell) !== Spelling.AsWritten)) cell += 4;
  if (cell === end) return;

  const size = <usize>((count + 2 * separators) << 2);
  const margin = <usize>(separators << 2);
  memory.fill(respelled.reserve(size), 0, size);
  origins.reserve(size);
  let length: usize = 0;
  for (cell = cells; cell < end;) {
    const spelling = isMark(cell) ? bestSpelling(cell) : Spelling.AsWritten;
    const own = spell(cell, spelling);
    store<u32>(respelled.at + margin + length, own);
    store<usize>(origins.at + length, cell - cells);
    if (own) length += 4;
    cell = after(cell, spelling);
  }
  store<usize>(origins.at + length, end - cells);
  network.score(respelled.at, <i32>((length + 2 * margin) >> 2), rescored.reserve(size << 2));
  for (let at: usize = 0; at < length; at += 4) {
    const origin = load<usize>(origins.at + at);
    const stands = (load<usize>(origins.at + at, 4) - origin) >> 2;
    const own = rescored.at + ((margin + at) << 2);
    if (stands > 1) spread(own, scores + (origin << 2), stands);
    else v128.store(scores + (origin << 2), v128.load(own));
  }
}
