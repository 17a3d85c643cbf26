import { lookUp, valueOf } from './tables';
import { COMBINING_RANKS, COMPOSITES, DECOMPOSED, DECOMPOSITIONS, SECONDS } from './unicode.generated';

// NFKC of a few code points, by Unicode Standard Annex 15.

const SYLLABLES: u32 = 0xac00;
/** Room for four of the longest decomposition. */
const codes = memory.data(4 * 18 * 4, 4);
let count: usize = 0;

function codeAt(index: usize): u32 {
  return load<u32>(codes + (index << 2));
}

/** Combining marks sink to their place in the canonical order. */
function push(code: u32): void {
  const rank = lookUp(COMBINING_RANKS, code);
  let i = count++;
  for (; rank && i && lookUp(COMBINING_RANKS, codeAt(i - 1)) > rank; i--)
    store<u32>(codes + (i << 2), codeAt(i - 1));
  store<u32>(codes + (i << 2), code);
}

/** Hangul syllables stay whole, since they would only be composed again. */
function decompose(code: u32): void {
  const found = valueOf(DECOMPOSITIONS, code);
  if (!found) push(code);
  for (let i: u32 = 0; i < (found & 31); i++) push(load<u32>(DECOMPOSED + (((found >> 5) + i) << 2)));
}

function composite(first: u32, second: u32): u32 {
  if (first - 0x1100 < 19 && second - 0x1161 < 21)
    return SYLLABLES + ((first - 0x1100) * 21 + second - 0x1161) * 28;
  if (first - SYLLABLES < 11172 && (first - SYLLABLES) % 28 === 0 && second - 0x11a8 < 27)
    return first + second - 0x11a7;
  const number = valueOf(SECONDS, second);
  return number ? valueOf(COMPOSITES, (first << 8) | number) : 0;
}

/** Composes all that can be with the first code point, and returns it. Leaves `count` at 1 if nothing else remains. */
function composeFirst(): u32 {
  let first = codeAt(0);
  if (lookUp(COMBINING_RANKS, first)) return first;
  let blocking = -1;
  for (let i: usize = 1, end = count; i < end; i++) {
    const rank = <i32>lookUp(COMBINING_RANKS, codeAt(i));
    const composed = blocking < rank ? composite(first, codeAt(i)) : 0;
    if (composed) {
      first = composed;
      count--;
    } else if (rank) blocking = rank;
    else break;
  }
  return first;
}

/** The first code point in the NFKC of up to four. A 0 after the first stands for none. */
export function firstOfNormalForm(first: u32, second: u32 = 0, third: u32 = 0, fourth: u32 = 0): u32 {
  count = 0;
  decompose(first);
  if (second) decompose(second);
  if (third) decompose(third);
  if (fourth) decompose(fourth);
  return composeFirst();
}

export function isOneInNormalForm(code: u32): bool {
  firstOfNormalForm(code);
  return count === 1;
}
