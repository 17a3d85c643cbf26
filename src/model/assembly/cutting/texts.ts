import { cellOf, descriptionOf, isBlank } from '../base/characters';
import { baseOf, endOfGrapheme } from '../base/graphemes';
import { Buffer, hasRoom } from '../base/memory';
import { Status } from '../base/status';
import { checkedSizeAt, codeAt, countCodes, findByte, sizeOfCode } from '../base/utf8';

// The texts of one call, laid end to end as cells with separators around each.

export const CUT: u8 = 124;
export const JOINED: u8 = 45;
export const UNKNOWN: u8 = 63;
/** A byte that UTF-8 never has. In a text it starts the decided gaps, one mark for each gap between code points. */
const DECISIONS: u32 = 0xfe;
/** Bytes for each cell in all the arrays that cutting needs, with room for them to double. */
const CELL_ROOM: u64 = 96;

@unmanaged
export class Text {
  /** Its UTF-8. */
  at: usize;
  end: usize;
  /** Its place among the cells. */
  first: i32;
  length: i32;
  /** Whether some cell has several code points. */
  hasClusters: bool;
  /** Whether a person decided every gap, so that it needs no scores. */
  isDecided: bool;
}

const records = new Buffer();
const arrays = new Buffer();

export let textCount = 0;
/** With the separators. */
export let cellCount = 0;
export let cells: usize = 0;
/** The address of each cell's UTF-8. The one after a text's last cell is the text's end. */
export let places: usize = 0;
/** The gap after each cell: a constraint at first, and the best path once it is decoded. */
export let marks: usize = 0;
/** Four floats for each cell. */
export let scores: usize = 0;

export function textNumber(index: i32): Text {
  return changetype<Text>(records.at + <usize>index * offsetof<Text>());
}

/** Most characters are a grapheme of their own. This takes those, and returns where it met another or the end. */
function readSimple(text: Text, at: usize): usize {
  let cell = (<usize>(text.first + text.length)) << 2;
  const end = text.end;
  while (at < end) {
    const bytes = load<u32>(at);
    const code = inline.always(codeAt(at));
    // Kana and kanji take three bytes, which is quickly checked.
    const isUsual = (bytes & 0xc0c0f0) === 0x8080e0 && code - 0x800 < 0xd000;
    const size: usize = isUsual ? 3 : checkedSizeAt(at);
    if (!size || code <= 0x20) break;
    const description = inline.always(descriptionOf(code));
    if (description >> 24) break;
    store<u32>(cells + cell, description);
    store<usize>(places + cell, at);
    cell += 4;
    at += size;
  }
  text.length = <i32>(cell >> 2) - text.first;
  return at;
}

/** Takes one grapheme. Returns where it ends, or 0 for bad bytes. */
function readGrapheme(text: Text, at: usize, limit: usize): usize {
  const end = endOfGrapheme(at, limit);
  if (end === at) return 0;
  const base = baseOf(at, end);
  const cell = text.first + text.length++;
  store<u32>(cells + (cell << 2), cellOf(base));
  store<usize>(places + (cell << 2), at);
  if (at + sizeOfCode(codeAt(at)) < end) text.hasClusters = true;
  // Blanks are words of their own.
  if (isBlank(base)) store<u16>(marks + cell - 1, <u16>CUT * 0x101);
  return end;
}

function readOpen(text: Text): bool {
  for (let at = text.at; at < text.end;) {
    const from = at;
    at = readSimple(text, at);
    if (at === text.end) break;
    // What stopped the run may belong to its last character.
    if (at > from) at = load<usize>(places + ((text.first + --text.length) << 2));
    if (!(at = readGrapheme(text, at, text.end))) return false;
  }
  return true;
}

/** A person's cut also ends a grapheme, and a person's mark outranks the cuts beside a blank. */
function readDecided(text: Text, decided: usize, count: usize): Status {
  if (<i32>count !== max(0, countCodes(text.at, text.end) - 1)) return Status.BadCall;
  for (let at = text.at, gap = decided; at < text.end; gap++) {
    let limit = at;
    for (; ; gap++) {
      const size = checkedSizeAt(limit);
      if (!size) return Status.NotUtf8;
      if ((limit += size) >= text.end || load<u8>(gap) === CUT) break;
    }
    while (at < limit) at = readGrapheme(text, at, limit);
  }
  text.isDecided = true;
  for (let cell = text.first, gap = decided - 1; cell < text.first + text.length - 1; cell++) {
    gap += countCodes(load<usize>(places + (cell << 2)), load<usize>(places + (cell << 2), 4));
    const mark = load<u8>(gap);
    if (mark === CUT || mark === JOINED) store<u8>(marks + cell, mark);
    else if (mark === UNKNOWN) text.isDecided = false;
    else return Status.BadCall;
  }
  return Status.Ok;
}

function makeRoom(at: usize, end: usize, terminator: u32, separators: i32): bool {
  let texts: u64 = 1;
  let codes: u64 = 16;
  for (; at < end; at += 16) {
    const bytes = v128.load(at);
    texts += popcnt(i8x16.bitmask(i8x16.eq(bytes, i8x16.splat(<i8>terminator))));
    codes += popcnt(i8x16.bitmask(i8x16.gt_s(bytes, i8x16.splat(-65))));
  }
  const most = (codes + (texts + 1) * separators + 15) & ~15;
  if (most * CELL_ROOM >= 1 << 30) return false;
  const count = <usize>most;
  if (count * 25 >= arrays.capacity && !hasRoom(count * <usize>CELL_ROOM)) return false;
  records.reserve(<usize>texts * offsetof<Text>());
  cells = arrays.reserve(count * 25);
  places = cells + (count << 2);
  marks = places + (count << 2);
  scores = marks + count;
  memory.fill(cells, 0, count << 2);
  memory.fill(marks, UNKNOWN, count);
  return true;
}

/** Reads texts that each end with the byte `terminator`, or with the input. None is left if one is faulty. */
export function readTexts(at: usize, size: usize, terminator: u32, separators: i32): Status {
  const end = at + size;
  textCount = 0;
  store<u32>(end, 0);
  if (!makeRoom(at, end, terminator, separators)) return Status.TooLarge;
  let count = 0;
  for (cellCount = separators; at < end; count++) {
    const last = findByte(at, end, terminator);
    const text = textNumber(count);
    memory.fill(changetype<usize>(text), 0, offsetof<Text>());
    text.at = at;
    text.end = findByte(at, last, DECISIONS);
    text.first = cellCount;
    if (text.end < last) {
      const status = readDecided(text, text.end + 1, last - text.end - 1);
      if (status) return status;
    } else if (!readOpen(text)) return Status.NotUtf8;
    cellCount += text.length;
    store<usize>(places + (cellCount << 2), text.end);
    store<u8>(marks + cellCount - 1, CUT);
    cellCount += separators;
    at = last + 1;
  }
  textCount = count;
  return Status.Ok;
}
