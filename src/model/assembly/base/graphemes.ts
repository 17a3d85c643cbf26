import { descriptionOf } from './characters';
import { firstOfNormalForm } from './normal-form';
import { checkedSizeAt, codeAt, sizeOfCode } from './utf8';

// Extended grapheme clusters, by Unicode Standard Annex 29. A test holds them to the library that the editor uses.

/** Numbered as in scripts/unicode-tables.ts. */
export enum Joining {
  Other,
  Return,
  Control,
  Extend,
  Pictograph,
  Lead,
  LineFeed,
  LeadVowel,
  LeadVowelTrail,
  Prepend,
  Regional,
  SpacingMark,
  Trail,
  Vowel,
  Joiner,
  Consonant,
  Linker,
  NonJoiner,
}

const CONTROLS = (1 << Joining.Return) | (1 << Joining.LineFeed) | (1 << Joining.Control);
const EXTENDS = (1 << Joining.Extend) | (1 << Joining.Linker) | (1 << Joining.NonJoiner);
const FOLLOWERS = EXTENDS | (1 << Joining.Joiner) | (1 << Joining.SpacingMark);
const AFTER_LEAD =
  (1 << Joining.Lead) | (1 << Joining.Vowel) | (1 << Joining.LeadVowel) | (1 << Joining.LeadVowelTrail);

function isAmong(classes: i32, joining: Joining): bool {
  return ((classes >> joining) & 1) !== 0;
}

/** The rules that see only two code points. */
function alwaysJoin(before: Joining, after: Joining): bool {
  if (isAmong(FOLLOWERS, after) || before === Joining.Prepend) return true;
  if (before === Joining.Lead) return isAmong(AFTER_LEAD, after);
  if (before === Joining.LeadVowel || before === Joining.Vowel)
    return after === Joining.Vowel || after === Joining.Trail;
  return (before === Joining.LeadVowelTrail || before === Joining.Trail) && after === Joining.Trail;
}

/** Where the grapheme that starts at `at` ends. It ends at the latest at `limit`, or at a byte that is not UTF-8. */
export function endOfGrapheme(at: usize, limit: usize): usize {
  let before: Joining = -1;
  // What may join the next code point: an odd flag letter, a pictograph, and a consonant (1) or one with a linker (2).
  let isOdd = false;
  let hasPictograph = false;
  let conjunct = 0;
  for (; at < limit && checkedSizeAt(at); at += sizeOfCode(codeAt(at))) {
    const own: Joining = descriptionOf(codeAt(at)) >> 24;
    if (before >= 0) {
      const joins =
        isAmong(CONTROLS, before) || isAmong(CONTROLS, own)
          ? before === Joining.Return && own === Joining.LineFeed
          : alwaysJoin(before, own) ||
            (own === Joining.Regional && isOdd) ||
            (own === Joining.Pictograph && hasPictograph && before === Joining.Joiner) ||
            (own === Joining.Consonant && conjunct === 2);
      if (!joins) break;
    }
    isOdd = own === Joining.Regional && !isOdd;
    const goesOn = before !== Joining.Joiner && (isAmong(EXTENDS, own) || own === Joining.Joiner);
    hasPictograph = own === Joining.Pictograph || (hasPictograph && goesOn);
    if (own === Joining.Consonant) conjunct = 1;
    else if (own === Joining.Linker) conjunct = conjunct ? 2 : 0;
    else if (own !== Joining.Extend && own !== Joining.Joiner) conjunct = 0;
    before = own;
  }
  return at;
}

const head = memory.data(16, 4);

/** The one code point that stands for a grapheme. It composes か + ゛ and ｶ + ﾞ, and drops whatever else follows. */
export function baseOf(at: usize, end: usize): u32 {
  if (at + sizeOfCode(codeAt(at)) === end) return codeAt(at);
  memory.fill(head, 0, 16);
  // Only the first marks can compose with kana, so four UTF-16 units are enough.
  for (let to = head, units = 0; at < end; to += 4) {
    const code = codeAt(at);
    if ((units += 1 + <i32>(code > 0xffff)) > 4) break;
    store<u32>(to, code);
    at += sizeOfCode(code);
  }
  return firstOfNormalForm(load<u32>(head), load<u32>(head, 4), load<u32>(head, 8), load<u32>(head, 12));
}

/** Writes the cells of some UTF-8, at most one for each byte, and returns how many. */
export function writeCells(at: usize, size: usize, cells: usize): i32 {
  let count = 0;
  for (const limit = at + size; at < limit; count++) {
    const end = endOfGrapheme(at, limit);
    if (end === at) break;
    store<u32>(cells + (count << 2), descriptionOf(baseOf(at, end)) & 0xffffff);
    at = end;
  }
  return count;
}
