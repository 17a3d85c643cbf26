import { keyOfCells, plainGaps, toPlain, writeCells } from '../../model/cells.ts';
import { LONGEST_WORD } from '../../model/lexicon.ts';
import { CUT, type Segmented, UNKNOWN } from '../../text/gaps.ts';

/** What a text says of one of its strings. */
export interface Usage {
  /** The string, as a lexicon spells it. */
  key: string;
  count: number;
  /** How often it was cut as a word. */
  words: number;
  /** The entropy, in bits, of the character before it and of the one after it. */
  left: number;
  right: number;
}

/** Which strings to report: those that were a word this often, and those up to a length that occur this often. */
export interface Limits {
  words: number;
  length: number;
  count: number;
}

const CHARACTER = 0xffff;
/** The length of the word that starts at a cell takes the place of the cell's type. */
const WORD_SHIFT = 16;

function layOut(sentences: readonly Segmented[]): Uint32Array {
  const cells = new Uint32Array(sentences.reduce((size, { text }) => size + text.length + 1, 1));
  let start = 1;
  for (const { text, gaps } of sentences) {
    const plain = toPlain(text);
    const end = writeCells(plain.text, cells, start);
    const marks = plainGaps(plain, gaps);
    for (let at = start, word = start; at < end; at++) {
      cells[at] &= CHARACTER;
      const mark = marks[at - start] ?? CUT;
      if (mark === UNKNOWN) word = 0;
      if (mark !== CUT) continue;
      if (word && at - word < LONGEST_WORD) cells[word] |= (at + 1 - word) << WORD_SHIFT;
      word = at + 1;
    }
    start = end + 1;
  }
  return cells.subarray(0, start);
}

/** Counts the characters at a fixed distance from a run of positions. */
class Neighbours {
  readonly counts = new Int32Array(CHARACTER + 1);
  characters: number[] = [];

  add(cell: number): void {
    if (!this.counts[cell & CHARACTER]++) this.characters.push(cell & CHARACTER);
  }

  entropy(total: number): number {
    let sum = 0;
    for (const character of this.characters)
      sum += this.counts[character] * Math.log2(this.counts[character]);
    return Math.log2(total) - sum / total;
  }

  clear(): void {
    for (const character of this.characters) this.counts[character] = 0;
    this.characters = [];
  }
}

/**
 * The usage of the strings within the limits, shorter before longer. It sorts the text's positions by what starts there,
 * a character at a time, and stops where a string is too rare; so it needs 12 bytes for each character.
 */
export function countSubstrings(sentences: readonly Segmented[], limits: Limits): Usage[] {
  const cells = layOut(sentences);
  const orders = [new Int32Array(cells.length - 1), new Int32Array(cells.length - 1)];
  for (let i = 0; i < orders[0].length; i++) orders[0][i] = i + 1;
  const [before, after] = [new Neighbours(), new Neighbours()];
  const usages: Usage[] = [];

  /** The positions from `from` to `to` start the same string of `length`. */
  function visit(from: number, to: number, length: number): void {
    const order = orders[length & 1];
    const count = to - from;
    let words = 0;
    let longer = 0;
    for (let i = from; i < to; i++) {
      const at = order[i];
      before.add(cells[at - 1]);
      after.add(cells[at + length]);
      words += +(cells[at] >>> WORD_SHIFT === length);
      longer += +(cells[at] >>> WORD_SHIFT > length);
    }
    const isCommon = count >= limits.count && length <= limits.length;
    if (length && (isCommon || words >= limits.words)) {
      const key = keyOfCells(cells, order[from], order[from] + length);
      usages.push({ key, count, words, left: before.entropy(count), right: after.entropy(count) });
    }
    before.clear();
    if (longer < limits.words && !(isCommon && length < limits.length)) return after.clear();

    const { counts: places, characters } = after;
    const groups: number[] = [];
    let end = from;
    for (const character of characters) {
      const size = places[character];
      if (character && size >= Math.min(limits.words, limits.count)) groups.push(end, end + size);
      places[character] = end;
      end += size;
    }
    const sorted = orders[~length & 1];
    for (let i = from; i < to; i++) sorted[places[cells[order[i] + length] & CHARACTER]++] = order[i];
    after.clear();
    for (let i = 0; i < groups.length; i += 2) visit(groups[i], groups[i + 1], length + 1);
  }

  visit(0, orders[0].length, 0);
  return usages;
}
