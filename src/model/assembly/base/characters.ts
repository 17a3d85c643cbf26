import { allocate } from './memory';
import { firstOfNormalForm, isOneInNormalForm } from './normal-form';
import { lookUp, valueOf } from './tables';
import { PROPERTIES, RADICALS } from './unicode.generated';

// A model sees a text as cells of 32 bits, one for each grapheme. The low half of a cell is the character in its
// compatibility form, and the high half its type. A cell of 0 separates sentences.

/** In the order of the patterns in scripts/unicode-tables.ts. */
export enum Type {
  Hiragana = 1,
  Katakana,
  KanjiDigit,
  Kanji,
  /** ー, 〜 and ~ */
  Lengthener,
  Digit,
  Letter,
  Space,
  Punctuation,
  /** ・ and . */
  Dot,
  Symbol,
}

export function characterOf(cell: u32): u32 {
  return cell & 0xffff;
}

export function typeOf(cell: u32): Type {
  return (cell >> 16) & 0xff;
}

/** Whether a cell's character stands for many beyond the basic plane, and so cannot be written. */
export function isShared(character: u32): bool {
  return character >> 11 === 0x1b;
}

const CACHED: u32 = 0x20000;
const cache = allocate(CACHED << 2);

function describe(code: u32): u32 {
  let folded = code;
  if (isOneInNormalForm(code)) {
    folded = firstOfNormalForm(code);
    folded = valueOf(RADICALS, folded) || folded;
  }
  // Characters beyond the basic plane share the 2,048 codes of the surrogates.
  const character = folded >= 0xffff ? 0xd800 + (folded & 0x7ff) : folded || 1;
  const type = lookUp(PROPERTIES, folded) & 0xff;
  const description = ((lookUp(PROPERTIES, code) >> 8) << 24) | (type << 16) | character;
  if (code < CACHED) store<u32>(cache + (code << 2), description);
  return description;
}

/** A code point's cell, with its class for finding graphemes in the top byte. */
export function descriptionOf(code: u32): u32 {
  return (code < CACHED ? load<u32>(cache + (code << 2)) : 0) || describe(code);
}

export function cellOf(code: u32): u32 {
  return descriptionOf(code) & 0xffffff;
}

/** A space, tab or line end. U+3000 is none, since corpora have it inside words. */
export function isBlank(code: u32): bool {
  return code === 0x20 || code === 0x09 || code === 0x0a || code === 0x0d;
}
