import { integerAt, isText, member, textAt } from '../base/json';
import { KeyIndex } from '../base/keys';
import { BLOCK } from '../base/lexicon';
import { allocate, Buffer } from '../base/memory';
import { addFloats, expandRows, hashGrams } from '../features';
import { LONGEST_WORD } from '../lexicon';
import { countFewestWords, wordFeatures } from '../words';
import { WordList } from './word-list';

/** How far a table's row may lie before or after its feature. */
export const REACH = 2;

// See words.ts for the rows of a word list's table.
const SHAPE_ROWS = 54;
const CLASS_ROWS = 9;
/** The most classes of a word that count. */
const MOST_CLASSES = 16;
/** Beyond this many sets of classes, merging them would take too much memory. */
const MOST_MERGED = 10_000;

const fewest = allocate((BLOCK + 1) << 3);
const steps = allocate((BLOCK * (LONGEST_WORD + 1)) << 3);

/** A bit for each place of an n-gram that takes only the character's type. */
export function typesIn(pattern: string): i32 {
  let types = 0;
  for (let i = 0; i < pattern.length; i++) types |= (<i32>(pattern.charCodeAt(i) === 116)) << i;
  return types;
}

/** A table of rows, each for one feature: an n-gram, or a word of a list. */
export class Table {
  /** The position and row of each of the `found` features of the current block. */
  features: Buffer = new Buffer();
  found: i32 = 0;
  index: KeyIndex;
  rows: usize;
  size: i32;
  /** Whether rows are added straight to the label scores, and not to the network's input. */
  isLinear: bool;
  first: i32;
  /** Floats at each position of the target, and in each row. */
  stride: i32;
  width: i32;
  order: i32;
  types: i32;
  private sets: usize;

  /** `shape` is a `TableShape` in JSON. A table of n-grams has a row for each of its keys, and no words. */
  constructor(
    shape: usize,
    inputWidth: i32,
    keys: usize,
    count: i32,
    public words: WordList | null,
  ) {
    this.index = new KeyIndex(keys, count);
    const pattern = textAt(member(shape, 'pattern'));
    this.order = pattern.length;
    this.types = typesIn(pattern);
    this.isLinear = isText(member(shape, 'target'), 'scores');
    this.first = integerAt(member(shape, 'first'));
    this.stride = this.isLinear ? 4 : inputWidth;
    this.width = this.stride * integerAt(member(shape, 'span'));
    this.size = words ? SHAPE_ROWS + CLASS_ROWS * words.classes : count;
    this.sets = words ? words.sets : 0;
    this.rows = allocate((this.size * this.width) << 2);
    this.features.reserve(BLOCK << 3);
  }

  /** Reads the first rows from a model file, which has a byte for each weight and a scale for each row. */
  load(bytes: usize, scales: usize, count: i32): void {
    expandRows(bytes, scales, count, this.width, this.rows);
  }

  findGrams(cells: usize, count: i32, keys: usize): void {
    hashGrams(cells, count, this.order, this.types, keys);
    this.found = this.index.findAll(keys, count, this.features.at);
  }

  findWords(matches: usize, count: i32, cells: i32): void {
    this.found = 0;
    if (!count) return;
    const most = (1 + MOST_CLASSES) * countFewestWords(matches, count, cells, fewest, steps);
    this.found = wordFeatures(matches, count, fewest, this.sets, this.features.reserve(most << 3));
  }

  /** Sums the rows of each set of classes ahead of time. The table then finds fewer features, but cannot learn. */
  mergeClasses(): void {
    const words = this.words;
    if (!words || words.counts) return;
    const end = (<usize>words.length) << 1;
    let merged = 0;
    for (let at: usize = 0; at < end; at += (<usize>load<u16>(words.sets + at) + 1) << 1)
      if (load<u16>(words.sets + at)) merged++;
    if (merged > MOST_MERGED) return;
    const shapes = <usize>((SHAPE_ROWS * this.width) << 2);
    const size = <usize>((CLASS_ROWS * this.width) << 2);
    const rows = allocate(shapes + size * merged);
    const sets = allocate(end);
    memory.copy(rows, this.rows, shapes);
    merged = 0;
    for (let at: usize = 0; at < end; at += (<usize>load<u16>(words.sets + at) + 1) << 1) {
      const count = <i32>load<u16>(words.sets + at);
      for (let i = min(count, MOST_CLASSES); i > 0; i--) {
        const own = <usize>load<u16>(words.sets + at + (i << 1));
        addFloats(rows + shapes + size * merged, this.rows + shapes + size * own, size >> 2);
      }
      if (count) store<u32>(sets + at, (merged++ << 16) | 1);
    }
    this.rows = rows;
    this.sets = sets;
  }
}
