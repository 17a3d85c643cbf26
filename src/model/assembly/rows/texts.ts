// A text is 64 bits: the address of its UTF-8, and above that its size. 0 is a text that nobody knows.
import { copyShort } from '../base/memory';
import { codeAt, sizeOfCode, writeCode } from '../base/utf8';
import { mix } from '../linear';
import { keep } from './arena';

/** What a word has in place of a field that does not apply to it. */
export const NONE: u64 = 8;

/** The kana that readings are written in. */
export enum Script {
  Any,
  Hiragana,
  Katakana,
}

export function textAt(at: usize, size: usize): u64 {
  return size ? ((<u64>size) << 32) | at : NONE;
}

export function startOf(text: u64): usize {
  return <usize>(<u32>text);
}

export function bytesOf(text: u64): usize {
  return <usize>(text >> 32);
}

export function endOf(text: u64): usize {
  return startOf(text) + bytesOf(text);
}

/** The same as `hashOf` in src/model/rows/keys.ts. */
export function hashOf(text: u64): u32 {
  let hash = <u32>bytesOf(text);
  let at = startOf(text);
  const end = endOf(text);
  for (; at + 4 <= end; at += 4) hash = mix(hash, load<u32>(at));
  return at < end ? mix(hash, load<u32>(at) & ((1 << ((<u32>(end - at)) << 3)) - 1)) : hash;
}

export function endsWith(text: u64, ending: u64): bool {
  const size = bytesOf(ending);
  if (size > bytesOf(text)) return false;
  const from = endOf(text) - size;
  for (let i: usize = 0; i < size; i++)
    if (load<u8>(from + i) !== load<u8>(startOf(ending) + i)) return false;
  return true;
}

/** An unknown text is not the same as `NONE`. */
export function isSame(a: u64, b: u64): bool {
  return a === b || (a !== 0 && b !== 0 && bytesOf(a) === bytesOf(b) && endsWith(a, b));
}

/** A copy of `text` and then `ending`. */
export function copied(text: u64, ending: u64 = 0): u64 {
  const at = keep(bytesOf(text) + bytesOf(ending));
  // What the copies overrun has not been handed out yet.
  copyShort(copyShort(at, startOf(text), bytesOf(text)), startOf(ending), bytesOf(ending));
  return textAt(at, bytesOf(text) + bytesOf(ending));
}

export function joined(text: u64, ending: u64): u64 {
  return !bytesOf(ending) ? text : bytesOf(text) ? copied(text, ending) : ending;
}

/** Sound marks and variation selectors belong to the letter before them. */
function isMark(code: u32): bool {
  return code - 0x3099 < 2 || code - 0xff9e < 2 || code - 0xfe00 < 16 || code - 0xe0100 < 240;
}

export function withoutLast(text: u64, letters: i32): u64 {
  const start = startOf(text);
  let end = endOf(text);
  while (letters > 0 && end > start) {
    while ((load<u8>(--end) & 0xc0) === 0x80 && end > start);
    if (!isMark(codeAt(end))) letters--;
  }
  return textAt(start, end - start);
}

export function withoutEnding(text: u64, ending: u64): u64 {
  return textAt(startOf(text), bytesOf(text) - bytesOf(ending));
}

export function isHiragana(code: u32): bool {
  return code - 0x3041 < 0x56;
}

export function isKatakana(code: u32): bool {
  return code - 0x30a1 < 0x56;
}

export function letterIn(script: Script, code: u32): u32 {
  if (script === Script.Hiragana && isKatakana(code)) return code - 0x60;
  return script === Script.Katakana && isHiragana(code) ? code + 0x60 : code;
}

/** The text itself where no letter changes. */
export function inScript(script: Script, text: u64): u64 {
  let result = text;
  for (let at = startOf(text); at < endOf(text);) {
    const code = codeAt(at);
    const letter = letterIn(script, code);
    if (letter !== code) {
      if (result === text) result = copied(text);
      writeCode(startOf(result) + at - startOf(text), letter);
    }
    at += sizeOfCode(code);
  }
  return result;
}

/** How many bytes two texts share at their start, in whole characters. */
export function sharedSize(a: u64, b: u64): usize {
  let size: usize = 0;
  const most = min(bytesOf(a), bytesOf(b));
  while (size < most && load<u8>(startOf(a) + size) === load<u8>(startOf(b) + size)) size++;
  while (size && size < most && (load<u8>(startOf(a) + size) & 0xc0) === 0x80) size--;
  return size;
}

/** The reading of the spelling `to`, given that of `from`, which differs from it in its last kana. Else it is 0. */
export function withRestOf(reading: u64, from: u64, to: u64, script: Script): u64 {
  const shared = sharedSize(from, to);
  const old = inScript(script, textAt(startOf(from) + shared, bytesOf(from) - shared));
  if (!endsWith(reading, old)) return 0;
  return joined(
    withoutEnding(reading, old),
    inScript(script, textAt(startOf(to) + shared, bytesOf(to) - shared)),
  );
}

/** The characters of some cells. */
export function spelled(script: Script, cells: usize, length: i32): u64 {
  const start = keep(3 * length);
  let end = start;
  for (let i = 0; i < length; i++)
    end = writeCode(end, letterIn(script, load<u16>(cells + ((<usize>i) << 2))));
  return textAt(start, end - start);
}

/** The part of a tag before its first hyphen. A tag such as -LRB- has no levels. */
export function topLevelOf(tag: u64): u64 {
  let size: usize = 0;
  while (size < bytesOf(tag) && load<u8>(startOf(tag) + size) !== 45) size++;
  return size ? textAt(startOf(tag), size) : tag;
}

/** In a line of columns, this alone stands for `NONE`. An empty column is unknown. */
const NONE_MARK = 11;
/** Where the next column starts. */
let column: usize = 0;

export function startColumns(at: usize): void {
  column = at;
}

/** Gives 0 from the line's end on, which is a line feed. */
export function nextColumn(): u64 {
  const start = column;
  while (load<u8>(column) !== 9 && load<u8>(column) !== 10) column++;
  const size = column - start;
  if (load<u8>(column) === 9) column++;
  return !size ? 0 : size === 1 && load<u8>(start) === NONE_MARK ? NONE : textAt(start, size);
}
