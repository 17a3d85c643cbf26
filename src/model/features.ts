import { sectionOf, type Sections } from './file.ts';
import type { Kernel, Region } from './kernel.ts';
import { BLOCK, LONGEST_WORD } from './lexicon.ts';
import type { Vocabulary } from './vocabulary.ts';

/** How far a table's row may lie before or after its feature. */
export const REACH = 2;

/** A table of rows, each for one feature. */
export interface TableShape {
  name: string;
  /** N-grams, or the words of one of the two lexicons. */
  source: 'grams' | 'dictionary' | 'known';
  /** A letter for each place of an n-gram: `c` for the character, `t` for its type. */
  pattern: string;
  /** Rows are added to the network's input, or straight to the tag scores: the linear path. */
  target: 'input' | 'scores';
  /** The first position that a row covers, counted from its feature's, and how many it covers. */
  first: number;
  span: number;
}

const KNOWN_CLASSES = 16;
/** See `wordFeatures` in assembly/words.ts. */
export const wordRows = ({ source }: TableShape, { classNames }: Vocabulary): number =>
  54 + 9 * (source === 'known' ? KNOWN_CLASSES : classNames.length);
/** At worst a word of every length starts at every cell, with 17 features for each of its characters. */
const MOST_WORD_FEATURES = (BLOCK * 17 * LONGEST_WORD * (LONGEST_WORD + 1)) / 2;

export const isGrams = ({ source }: TableShape): boolean => source === 'grams';

/** Writes the key of the n-gram that starts at each cell. */
export function hashGrams(
  kernel: Kernel,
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
  readonly rows: Region<Float32Array>;
  /** The position and row of each of the `found` features of the current block. */
  readonly features: Region<Int32Array>;
  found = 0;
  private readonly buckets: number;
  private readonly mask: number;

  /** @param keys The n-gram of each row. A lexicon's table has none. */
  constructor(
    private readonly kernel: Kernel,
    readonly shape: TableShape,
    inputWidth: number,
    readonly size: number,
    readonly keys: Uint32Array,
  ) {
    this.stride = shape.target === 'input' ? inputWidth : 4;
    this.width = this.stride * shape.span;
    this.rows = kernel.reserve(Float32Array, size * this.width);
    this.features = kernel.reserve(Int32Array, 2 * (isGrams(shape) ? BLOCK : MOST_WORD_FEATURES));
    this.mask = 2 ** Math.ceil(Math.log2(keys.length / 2 + 1)) - 1;
    this.buckets = kernel.reserve(Uint32Array, (this.mask + 1) * 8).at;
    kernel.run.indexKeys(kernel.copy(keys).at, keys.length, this.buckets, this.mask);
  }

  /** Reads the first rows from a model file, which has a byte for each weight and a scale for each row. */
  load(sections: Sections): void {
    const bytes = this.kernel.copy(sectionOf(sections, `${this.shape.name}.rows`, Int8Array));
    const scales = this.kernel.copy(sectionOf(sections, `${this.shape.name}.scales`, Uint16Array));
    this.kernel.run.expandRows(bytes.at, scales.at, scales.length, this.width, this.rows.at);
  }

  findKeys(keys: number, count: number): void {
    this.found = this.kernel.run.findKeys(keys, count, this.buckets, this.mask, this.features.at);
  }
}

/** Finds the features of a block of cells and sums their rows, for training and inference alike. */
export class Features {
  readonly kernel: Kernel;
  readonly cells: Region<Uint32Array>;
  /** The sums, each with `REACH` spare positions before and after the block. */
  readonly input: Region<Float32Array>;
  readonly scores: Region<Float32Array>;
  private readonly keys: number;
  private readonly knownSets: number;
  private readonly fewest: number;
  private count = 0;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly tables: Table[],
    readonly width: number,
  ) {
    const kernel = (this.kernel = vocabulary.kernel);
    this.cells = kernel.reserve(Uint32Array, BLOCK + 8);
    this.fewest = kernel.reserve(Int32Array, 2 * (BLOCK + 1)).at;
    this.keys = kernel.reserve(Uint32Array, BLOCK).at;
    this.input = kernel.reserve(Float32Array, (BLOCK + 2 * REACH) * width);
    this.scores = kernel.reserve(Float32Array, (BLOCK + 2 * REACH) * 4);
    const sets = Uint16Array.from({ length: 2 * KNOWN_CLASSES }, (_, i) => (i % 2 ? i >> 1 : 1));
    this.knownSets = kernel.copy(sets).at;
  }

  /**
   * Starts on a block, and finds its words.
   * @param classify Training's way to class the known words, which leaves a sentence's own out of the counts.
   */
  findWords(cells: Uint32Array, classify = (count: number) => this.classifyKnown(0, count)): void {
    this.count = cells.length;
    this.cells.view.fill(0, cells.length, cells.length + 8).set(cells);
    for (const table of this.tables) {
      const { source } = table.shape;
      if (source === 'grams') continue;
      const lexicon = this.vocabulary[source];
      const count = lexicon.find(cells);
      if (source === 'known') classify(count);
      const sets = source === 'known' ? this.knownSets : this.vocabulary.classSets.at;
      this.kernel.run.countFewestWords(lexicon.matches.at, count, cells.length, this.fewest);
      table.found = this.kernel.run.wordFeatures(
        lexicon.matches.at,
        count,
        this.fewest,
        sets,
        table.features.at,
      );
    }
  }

  classifyKnown(from: number, to: number): void {
    const { known, counts } = this.vocabulary;
    this.kernel.run.classifyKnown(known.matches.at + 12 * from, to - from, counts.at);
  }

  /** Finds the n-grams in `cells`, where training has by now masked some characters. */
  findGrams(): void {
    for (const table of this.tables) {
      if (!isGrams(table.shape)) continue;
      hashGrams(this.kernel, table.shape, this.cells.at, this.count, this.keys);
      table.findKeys(this.keys, this.count);
    }
  }

  /** The address in the table's target where the row of a feature at position 0 begins. */
  startOf({ shape, stride }: Table): number {
    return this[shape.target].at + 4 * stride * (REACH + shape.first);
  }

  sum(): void {
    this.input.view.fill(0, 0, (this.count + 2 * REACH) * this.width);
    this.scores.view.fill(0, 0, (this.count + 2 * REACH) * 4);
    for (const table of this.tables) {
      const { features, found, rows, width, stride } = table;
      this.kernel.run.addRows(features.at, found, rows.at, width, this.startOf(table), stride);
    }
  }
}
