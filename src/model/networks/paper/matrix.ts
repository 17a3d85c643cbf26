import { packMatrix } from '../../fixed.ts';
import type { Kernel, Region } from '../../kernel.ts';

/** What a weight is multiplied by is an integer no larger than this. */
export const FULL_SCALE = 4095;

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
  private readonly sources: Int32Array;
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
    this.paired = kernel.reserve(Int16Array, size).at;
  }

  load(weights: Float32Array): void {
    const { sources, rows, columns } = this;
    const floats = this.floats.view;
    for (let i = 0; i < sources.length; i++) floats[i] = sources[i] < 0 ? 0 : weights[sources[i]];
    this.scale = packMatrix(this.kernel.run, this.floats.at, rows, columns, this.paired);
  }

  /** Writes input·matrix as floats. Where the matrix is taller than the input's stride, it spans the next row too. */
  apply({ at, stride, count, scale }: FixedRows, output: number): void {
    const { rows, columns, paired } = this;
    this.kernel.run.multiplyFixed(output, at, stride, paired, count, columns, rows, 1 / (scale * this.scale));
  }
}
