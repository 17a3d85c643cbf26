import { sectionOf, type Sections } from '../../file.ts';
import type { AnyKernel, Region } from '../../kernel.ts';
import { indexKeys, type KeyIndex } from '../../key-index.ts';
import { BLOCK, LONGEST_WORD } from '../../lexicon.ts';
import { MINED_CLASSES, type Vocabulary } from '../../vocabulary.ts';

/** How far a table's row may lie before or after its feature. */
export const REACH = 2;

/** A table of rows, each for one feature. */
export interface TableShape {
  name: string;
  /** N-grams, or the words of one of the lexicons. */
  source: 'grams' | 'dictionary' | 'known' | 'mined';
  /** A letter for each place of an n-gram: `c` for the character, `t` for its type. */
  pattern: string;
  /** Rows are added to the network's input, or straight to the label scores: the linear path. */
  target: 'input' | 'scores';
  /** The first position that a row covers, counted from its feature's, and how many it covers. */
  first: number;
  span: number;
}

// See assembly/words.ts for the rows of a lexicon's table.
const SHAPE_ROWS = 54;
const CLASS_ROWS = 9;
/** The most classes of a word that count. */
const MOST_CLASSES = 16;
/** A known word's class stands for a set of its own. */
const KNOWN_SETS = Uint16Array.from({ length: 32 }, (_, i) => (i % 2 ? i >> 1 : 1));
/** Beyond this many sets of classes, merging them would take too much memory. */
const MOST_MERGED = 10_000;

export const isGrams = ({ source }: TableShape): boolean => source === 'grams';

/** Writes the key of the n-gram that starts at each cell. */
export function hashGrams(
  kernel: AnyKernel,
  shape: TableShape,
  cells: number,
  count: number,
  keys: number,
): void {
  const { pattern } = shape;
  let types = 0;
  for (let i = 0; i < pattern.length; i++) if (pattern[i] === 't') types |= 1 << i;
  kernel.run.hashGrams(cells, count, pattern.length, types, keys);
}

export class Table {
  /** Floats at each position of the target, and in each row. */
  readonly stride: number;
  readonly width: number;
  readonly size: number;
  rows: Region<Float32Array>;
  /** The position and row of each of the `found` features of the current block. */
  features: Region<Int32Array>;
  found = 0;
  private readonly kernel: AnyKernel;
  private readonly index: KeyIndex;
  /** A lexicon's table has room for the kernel's `countFewestWords`. */
  private readonly paths?: Record<'fewest' | 'steps', number>;
  private sets: Region<Uint16Array>;

  /** @param keys The n-gram of each row. A lexicon's table has none. */
  constructor(
    { kernel, classNames, classSets, minedSets }: Vocabulary,
    readonly shape: TableShape,
    inputWidth: number,
    readonly keys: Uint32Array,
  ) {
    this.kernel = kernel;
    const isKnown = shape.source === 'known';
    const isMined = shape.source === 'mined';
    const classes = isKnown ? KNOWN_SETS.length / 2 : isMined ? MINED_CLASSES : classNames.length;
    this.sets = isKnown ? kernel.copy(KNOWN_SETS) : isMined ? minedSets : classSets;
    this.size = isGrams(shape) ? keys.length : SHAPE_ROWS + CLASS_ROWS * classes;
    this.stride = shape.target === 'input' ? inputWidth : 4;
    this.width = this.stride * shape.span;
    this.rows = kernel.reserve(Float32Array, this.size * this.width);
    this.features = kernel.reserve(Int32Array, 2 * BLOCK);
    const pairs = (count: number) => kernel.reserve(Int32Array, 2 * count).at;
    if (!isGrams(shape)) this.paths = { fewest: pairs(BLOCK + 1), steps: pairs(BLOCK * (LONGEST_WORD + 1)) };
    this.index = indexKeys(kernel, kernel.copy(keys));
  }

  /** Reads the first rows from a model file, which has a byte for each weight and a scale for each row. */
  load(sections: Sections): void {
    const bytes = this.kernel.copy(sectionOf(sections, `${this.shape.name}.rows`, Int8Array));
    const scales = this.kernel.copy(sectionOf(sections, `${this.shape.name}.scales`, Uint16Array));
    this.kernel.run.expandRows(bytes.at, scales.at, scales.length, this.width, this.rows.at);
  }

  findKeys(keys: number, count: number): void {
    this.found = this.kernel.run.findKeys(keys, count, this.index.buckets, this.index.mask, this.features.at);
  }

  findWords(matches: number, count: number, cells: number): void {
    const { run } = this.kernel;
    const { fewest, steps } = this.paths!;
    this.found = 0;
    if (!count) return;
    const needed = 2 * (1 + MOST_CLASSES) * run.countFewestWords(matches, count, cells, fewest, steps);
    if (needed > this.features.length) this.features = this.kernel.reserve(Int32Array, 2 * needed);
    this.found = run.wordFeatures(matches, count, fewest, this.sets.at, this.features.at);
  }

  /** Sums the rows of each set of classes ahead of time. The table then finds fewer features, but cannot learn. */
  mergeClasses(): void {
    const { kernel, width } = this;
    const sets = this.sets.view.slice();
    const members: number[] = [];
    let merged = 0;
    for (let at = 0, count; at < sets.length; at += count + 1) {
      count = sets[at];
      for (let i = Math.min(count, MOST_CLASSES); i > 0; i--) members.push(merged, sets[at + i]);
      if (count) sets.set([1, merged++], at);
    }
    if (merged > MOST_MERGED) return;
    const rows = kernel.reserve(Float32Array, (SHAPE_ROWS + CLASS_ROWS * merged) * width);
    const features = kernel.copy(Int32Array.from(members)).at;
    const [first, size] = [4 * SHAPE_ROWS * width, CLASS_ROWS * width];
    rows.view.set(this.rows.view.subarray(0, SHAPE_ROWS * width));
    kernel.run.addRows(features, members.length / 2, this.rows.at + first, size, rows.at + first, size);
    this.rows = rows;
    this.sets = kernel.copy(sets);
  }
}
