import { CUT, type Gaps, JOINED, UNKNOWN } from '../text/gaps.ts';
import { graphemeGaps } from '../text/graphemes.ts';
import { sharedKernel } from './kernel.ts';

// Training's side of the cells that assembly/base/characters.ts describes.

export const CHARACTER_BITS = 0xffff;
export const TYPE_BITS = 0xff0000;
/** Stands for a character that the model has never seen. */
export const UNSEEN = 0xffff;

const cache = new Uint32Array(0x20000);

const describe = (code: number): number => sharedKernel().run.cellOf(code);

const cellOf = (code: number): number =>
  code < cache.length ? (cache[code] ||= describe(code)) : describe(code);

/** A text with one code point for each grapheme. */
export interface Plain {
  text: string;
  /** For each of its gaps, the gap of the original text. Absent where the two texts are the same. */
  origins?: number[];
}

/** Composes か + ゛ and ｶ + ﾞ, and drops variation selectors and whatever else follows a grapheme's base. */
export function toPlain(text: string): Plain {
  const inside = graphemeGaps(text);
  if (!inside.length) return { text };
  const origins: number[] = [];
  let plain = '';
  let grapheme = '';
  let next = 0;
  let gap = 0;
  for (const character of text) {
    grapheme += character;
    if (inside[next] === gap) next++;
    else {
      // Normalising a long run of marks takes quadratic time, and only the first can compose with kana.
      const base = grapheme === character ? grapheme : grapheme.slice(0, 4).normalize('NFKC');
      plain += String.fromCodePoint(base.codePointAt(0)!).toWellFormed();
      origins.push(gap);
      grapheme = '';
    }
    gap++;
  }
  origins.pop();
  return { text: plain, origins };
}

/** The gaps between graphemes. */
export const plainGaps = ({ origins }: Plain, gaps: Gaps): Gaps =>
  origins ? origins.map((gap) => gaps[gap]).join('') : gaps;

/** Writes the cells of a plain text from `at` on, and returns where they end. */
export function writeCells(plain: string, cells: Uint32Array, at: number): number {
  for (let i = 0; i < plain.length; i++) {
    const code = plain.codePointAt(i)!;
    if (code > 0xffff) i++;
    cells[at++] = cellOf(code);
  }
  return at;
}

/** How a lexicon spells the word in these cells. */
export function keyOfCells(cells: Uint32Array, start: number, end: number): string {
  let key = '';
  for (let i = start; i < end; i++) key += String.fromCharCode(cells[i] & CHARACTER_BITS);
  return key;
}

const wordCells = new Uint32Array(64);

/** How a lexicon spells a word. */
export function keyOf(word: string): string {
  const { text } = toPlain(word);
  const cells = text.length > wordCells.length ? new Uint32Array(text.length) : wordCells;
  return keyOfCells(cells, 0, writeCells(text, cells, 0));
}

/** Beside cells, a gap is the character code of its mark. */
export const CUT_MARK = CUT.charCodeAt(0);
export const JOINED_MARK = JOINED.charCodeAt(0);
export const UNKNOWN_MARK = UNKNOWN.charCodeAt(0);

/** A position has four scores, in this order: a label's number is 2 × (cut before it) + (cut after it). */
export const LABELS = ['M', 'E', 'B', 'S'] as const;
