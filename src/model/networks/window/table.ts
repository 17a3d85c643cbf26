import { sectionOf, type Sections } from '../../file.ts';
import type { AnyKernel, Region } from '../../kernel.ts';
import type { Vocabulary } from '../../vocabulary.ts';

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

export const isGrams = ({ source }: TableShape): boolean => source === 'grams';

/** Writes the key of the n-gram that starts at each cell. */
export function hashGrams(
  kernel: AnyKernel,
  { pattern }: TableShape,
  cells: number,
  count: number,
  keys: number,
): void {
  kernel.run.keysOfGrams(kernel.pass(JSON.stringify(pattern))[0], cells, count, keys);
}

/** A table of assembly/window/table.ts, as a trainer holds it. */
export class Table {
  readonly handle: number;
  /** Floats at each position of the target, and in each row. */
  readonly stride: number;
  readonly width: number;
  readonly size: number;
  readonly rows: Region<Float32Array>;
  private readonly kernel: AnyKernel;

  /** @param keys The n-gram of each row. A lexicon's table has none. */
  constructor(
    { kernel, wordLists }: Vocabulary,
    readonly shape: TableShape,
    inputWidth: number,
    readonly keys: Uint32Array,
  ) {
    const { run } = (this.kernel = kernel);
    const words = shape.source === 'grams' ? 0 : wordLists[shape.source];
    const [json] = kernel.pass(JSON.stringify(shape));
    this.handle = run.newTable(json, inputWidth, kernel.copy(keys).at, keys.length, words);
    this.size = run.sizeOfTable(this.handle);
    this.stride = shape.target === 'input' ? inputWidth : 4;
    this.width = this.stride * shape.span;
    this.rows = kernel.regionAt(Float32Array, run.rowsOfTable(this.handle), this.size * this.width);
  }

  /** The position and row of each of the `found` features of the current block. */
  get features(): Region<Int32Array> {
    return this.kernel.regionAt(Int32Array, this.kernel.run.featuresOfTable(this.handle), 2 * this.found);
  }

  get found(): number {
    return this.kernel.run.foundInTable(this.handle);
  }

  set found(count: number) {
    this.kernel.run.setFoundInTable(this.handle, count);
  }

  /** Reads the first rows from a model file. */
  load(sections: Sections): void {
    const bytes = this.kernel.copy(sectionOf(sections, `${this.shape.name}.rows`, Int8Array));
    const scales = this.kernel.copy(sectionOf(sections, `${this.shape.name}.scales`, Uint16Array));
    this.kernel.run.loadRows(this.handle, bytes.at, scales.at, scales.length);
  }
}
