import { sectionOf, type Sections } from '../../file.ts';
import type { AnyKernel, Region } from '../../kernel.ts';
import { BLOCK } from '../../lexicon.ts';
import type { Vocabulary } from '../../vocabulary.ts';
import { REACH, Table, type TableShape } from './table.ts';

/** The steps of assembly/window/features.ts one by one, so that training can come between them. */
export class Features {
  readonly kernel: AnyKernel;
  readonly handle: number;
  readonly cells: Region<Uint32Array>;
  /** The sums, each with `REACH` spare positions before and after the block. */
  readonly input: Region<Float32Array>;
  readonly scores: Region<Float32Array>;
  /** The positions of the current block. */
  count = 0;

  constructor(
    readonly vocabulary: Vocabulary,
    readonly tables: Table[],
    readonly width: number,
  ) {
    const kernel = (this.kernel = vocabulary.kernel);
    const { run } = kernel;
    const handle = (this.handle = run.newFeatures(width));
    for (const table of tables) run.addTable(handle, table.handle);
    this.cells = kernel.regionAt(Uint32Array, run.cellsOfFeatures(handle), BLOCK);
    this.input = kernel.regionAt(Float32Array, run.sumsOfFeatures(handle, 0), (BLOCK + 2 * REACH) * width);
    this.scores = kernel.regionAt(Float32Array, run.sumsOfFeatures(handle, 1), (BLOCK + 2 * REACH) * 4);
  }

  /**
   * Starts on a block, and finds its words.
   * @param classify Training's way to class the known words, which leaves a sentence's own out of the counts.
   */
  findWords(cells: Uint32Array, classify = (count: number) => this.classifyKnown(0, count)): void {
    const { run } = this.kernel;
    this.count = cells.length;
    this.cells.view.set(cells);
    const known = run.startBlock(this.handle, cells.length);
    classify(known);
    run.findWordFeatures(this.handle, known);
  }

  classifyKnown(from: number, to: number): void {
    const { known, counts } = this.vocabulary;
    this.kernel.run.classifyKnown(known.matches.at + 12 * from, to - from, counts.at);
  }

  /** Finds the n-grams in `cells`, where training has by now masked some characters. */
  findGrams(): void {
    this.kernel.run.findGramFeatures(this.handle);
  }

  /** The address in the table's target where the row of a feature at position 0 begins. */
  startOf(table: Table): number {
    return this.kernel.run.startOfTable(this.handle, table.handle);
  }

  sum(): void {
    this.kernel.run.sumFeatures(this.handle);
  }
}

/** A model file's tables. */
export function loadFeatures(
  vocabulary: Vocabulary,
  shapes: TableShape[],
  width: number,
  sections: Sections,
): Features {
  const tables = shapes.map((shape) => {
    const table = new Table(
      vocabulary,
      shape,
      width,
      sectionOf(sections, `${shape.name}.keys`, Uint32Array).slice(),
    );
    table.load(sections);
    return table;
  });
  return new Features(vocabulary, tables, width);
}
