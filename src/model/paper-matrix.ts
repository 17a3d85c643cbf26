import type { Kernel, Region } from './kernel.ts';

/** What a weight is multiplied by is an integer no larger than this. */
export const FULL_SCALE = 4095;

/** Widths and numbers of rows are padded to whole tiles. */
export const tiled = (size: number): number => Math.ceil(size / 16) * 16;

/** Rows of integers in a kernel's memory, each the real value times `scale`. */
export interface FixedRows {
  at: number;
  stride: number;
  count: number;
  scale: number;
}

/** An arrangement of some weights as a padded matrix of 16-bit integers. */
export class FixedMatrix {
  /** For each element, row by row, the index of its weight, or -1 for padding. */
  readonly sources: Int32Array;
  private readonly plain: Region<Int16Array>;
  private readonly floats: Region<Float32Array>;
  private readonly paired: number;
  private scale = 1;

  constructor(
    private readonly kernel: Kernel,
    readonly rows: number,
    readonly columns: number,
    sourceOf: (row: number, column: number) => number,
  ) {
    const size = rows * columns;
    this.sources = new Int32Array(size).map((_, i) => sourceOf(Math.floor(i / columns), i % columns));
    this.floats = kernel.reserve(Float32Array, size);
    this.plain = kernel.reserve(Int16Array, size);
    this.paired = kernel.reserve(Int16Array, size).at;
  }

  /** Takes the finest scale at which no weight overflows 16 bits and no sum of products 32. */
  load(weights: Float32Array): void {
    const { sources, rows, columns, plain } = this;
    const floats = this.floats.view;
    for (let i = 0; i < sources.length; i++) if (sources[i] >= 0) floats[i] = weights[sources[i]];
    const bound = Math.max(1e-6, this.kernel.run.boundColumns(this.floats.at, rows, columns));
    this.scale = 32000 / bound;
    this.kernel.run.quantise(this.floats.at, floats.length, this.scale, plain.at);
    this.kernel.run.pairRows(plain.at, columns, rows, columns, this.paired);
  }

  /** Writes input·matrix as floats. Where the matrix is taller than the input's stride, it spans the next row too. */
  apply({ at, stride, count, scale }: FixedRows, output: number): void {
    const { rows, columns, paired } = this;
    this.kernel.run.multiplyFixed(output, at, stride, paired, count, columns, rows, 1 / (scale * this.scale));
  }
}
