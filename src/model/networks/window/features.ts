import { sectionOf, type Sections } from '../../file.ts';
import type { AnyKernel, Region } from '../../kernel.ts';
import { BLOCK } from '../../lexicon.ts';
import { hashGrams, isGrams, REACH, Table, type TableShape } from './table.ts';
import type { Vocabulary } from '../../vocabulary.ts';

/** Finds the features of a block of cells and sums their rows, for training and inference alike. */
export class Features {
  readonly kernel: AnyKernel;
  readonly cells: Region<Uint32Array>;
  /** The sums, each with `REACH` spare positions before and after the block. */
  readonly input: Region<Float32Array>;
  readonly scores: Region<Float32Array>;
  private readonly keys: number;
  /** The positions of the current block. */
  count = 0;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly tables: Table[],
    readonly width: number,
  ) {
    const kernel = (this.kernel = vocabulary.kernel);
    this.cells = kernel.reserve(Uint32Array, BLOCK + 8);
    this.keys = kernel.reserve(Uint32Array, BLOCK).at;
    this.input = kernel.reserve(Float32Array, (BLOCK + 2 * REACH) * width);
    this.scores = kernel.reserve(Float32Array, (BLOCK + 2 * REACH) * 4);
  }

  /** All the steps below, as inference takes them. */
  extract(cells: Uint32Array): void {
    this.findWords(cells);
    this.findGrams();
    this.sum();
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
      table.findWords(lexicon.matches.at, count, cells.length);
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

/** A model file's tables, ready for inference. */
export function loadFeatures(
  vocabulary: Vocabulary,
  shapes: TableShape[],
  width: number,
  sections: Sections,
): Features {
  const tables = shapes.map((shape) => {
    const keys = sectionOf(sections, `${shape.name}.keys`, Uint32Array).slice();
    const table = new Table(vocabulary, shape, width, keys);
    table.load(sections);
    if (shape.source === 'dictionary' || shape.source === 'mined') table.mergeClasses();
    return table;
  });
  return new Features(vocabulary, tables, width);
}
