import { CUT, type Gaps, JOINED, UNKNOWN } from '../text/gaps.ts';
import { graphemeGaps, mayCombine } from '../text/graphemes.ts';
import { compatibilityForm } from '../text/radicals.ts';

// A model sees a text as cells, one for each grapheme. The low half of a cell is the character in its compatibility form, and
// the high half its type. A cell of 0 separates sentences.

export const CHARACTER_BITS = 0xffff;
export const TYPE_BITS = 0xff0000;
/** Stands for a character that the model has never seen. */
export const UNSEEN = 0xffff;

/** Type 1 is the first of these; a symbol matches none. */
const TYPES = [
  /\p{sc=Hiragana}/u,
  /\p{sc=Katakana}/u,
  /[〇一二三四五六七八九十百千万億兆]/u,
  /[\p{sc=Han}〆]/u,
  /[ー〜~]/u,
  /\p{Nd}/u,
  /\p{L}/u,
  /\s/u,
  /[、。,!?「」『』()[\]【】]/u,
  /[・.]/u,
];

const cache = new Uint32Array(0x20000);
const rare = new Map<number, number>();
/** The part of the cache for code units that are always a grapheme of their own, and no blank. */
const simple = new Uint32Array(0x10000);

function describe(code: number): number {
  const original = String.fromCodePoint(code);
  const normal = compatibilityForm(original);
  const character = [...normal].length === 1 ? normal : original;
  const folded = character.codePointAt(0)!;
  const type = TYPES.findIndex((pattern) => pattern.test(character)) + 1 || TYPES.length + 1;
  // Characters beyond the basic plane share the 2,048 codes of the surrogates.
  const cell = (type << 16) | (folded >= UNSEEN ? 0xd800 + (folded & 0x7ff) : folded || 1);
  if (code < cache.length) cache[code] = cell;
  else rare.set(code, cell);
  if (original > ' ' && !mayCombine(original)) simple[code] = cell;
  return cell;
}

const cellOf = (code: number): number =>
  (code < cache.length ? cache[code] : rare.get(code)) || describe(code);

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

/** A short cut past `toPlain` and `writeCells` for most texts. It gives up at the first code unit that needs them. */
export function writeSimpleCells(text: string, cells: Uint32Array, at: number): boolean {
  for (let i = 0; i < text.length; i++) if (!(cells[at + i] = simple[text.charCodeAt(i)])) return false;
  return true;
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
