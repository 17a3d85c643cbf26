import { tiled } from '../../fixed.ts';
import type { Kernel, Region } from '../../kernel.ts';
import { FixedMatrix, type FixedRows, FULL_SCALE } from './matrix.ts';
import { rowOf, TYPE_COUNT, typeOf, WINDOW } from './symbols.ts';

export interface PaperWidths {
  characterWidth: number;
  /** 0 in the variant without types. */
  typeWidth: number;
}

/** The paper's parameters, transposed so that they multiply rows. Without types there is no `types`. */
export type PaperWeights<T> = Record<'characters' | 'w1' | 'b1' | 'w2' | 'b2', T> & { types?: T };

/**
 * The forward pass of the paper's network on the SIMD kernel. Neighbouring windows share their nodes, so each layer
 * is one product over all the cells. The first is cheaper still, since it is taken once for each distinct symbol.
 */
export class PaperPass {
  /** The nodes' real width, and as it is padded. */
  private readonly size: number;
  private readonly width: number;
  /** W₁ with its two halves side by side, W₁ as it is, and W₂. */
  private readonly first: FixedMatrix;
  private readonly merge: FixedMatrix;
  private readonly output: FixedMatrix;
  /** The distinct symbols of the last pass, their embeddings, and which of them each cell has. */
  private readonly distinct: number[] = [];
  private readonly embeddings: FixedRows;
  private readonly slots: Region<Int32Array>;
  private readonly layers: FixedRows[];
  private readonly halves: Region<Float32Array>;
  private readonly sums: Region<Float32Array>;
  private readonly scores: Region<Float32Array>;
  private weights!: PaperWeights<Float32Array>;
  private readonly bias: Region<Float32Array>;
  private slotOf = new Int32Array();

  /** @param capacity The most symbols in one pass. */
  constructor(
    private readonly kernel: Kernel,
    private readonly widths: PaperWidths,
    capacity: number,
  ) {
    const size = (this.size = widths.characterWidth + widths.typeWidth);
    const width = (this.width = tiled(size));
    this.first = new FixedMatrix(kernel, width, 2 * width, (i, j) => this.inW1(+(j >= width), i, j % width));
    this.merge = new FixedMatrix(kernel, 2 * width, width, (i, j) => this.inW1(+(i >= width), i % width, j));
    this.output = new FixedMatrix(kernel, width, tiled(4), (i, j) => this.inW2(i, j));
    const rows = tiled(capacity) + 1;
    const fixedRows = () => ({
      at: kernel.reserve(Int16Array, rows * width).at,
      stride: width,
      count: 0,
      scale: FULL_SCALE,
    });
    this.embeddings = fixedRows();
    this.layers = Array.from({ length: WINDOW - 1 }, fixedRows);
    this.slots = kernel.reserve(Int32Array, rows);
    this.halves = kernel.reserve(Float32Array, rows * 2 * width);
    this.sums = kernel.reserve(Float32Array, rows * width);
    this.scores = kernel.reserve(Float32Array, rows * 4);
    this.bias = kernel.reserve(Float32Array, width);
  }

  /** The arrays must stay as they are while passes run. */
  load(weights: PaperWeights<Float32Array>): void {
    this.weights = weights;
    this.first.load(weights.w1);
    this.merge.load(weights.w1);
    this.output.load(weights.w2);
    this.bias.view.set(weights.b1);
    // One scale for the whole table, so that a sentence's scores do not depend on what is scored with it.
    let largest = 1e-6;
    for (const table of [weights.characters, weights.types ?? new Float32Array()]) {
      for (let i = 0; i < table.length; i++) if (Math.abs(table[i]) > largest) largest = Math.abs(table[i]);
    }
    this.embeddings.scale = FULL_SCALE / largest;
    const symbols = (weights.characters.length / this.widths.characterWidth) * TYPE_COUNT;
    if (this.slotOf.length !== symbols) this.slotOf = new Int32Array(symbols);
  }

  /** Four label scores for each whole window of the symbols. They are valid until the next pass. */
  forward(symbols: Int32Array): Float32Array {
    const { width, layers, sums } = this;
    const { run } = this.kernel;
    const count = tiled(symbols.length);
    this.embed(symbols);
    this.first.apply(this.embeddings, this.halves.at);
    run.joinHalves(this.halves.at, this.slots.at, count, width, sums.at);
    layers.forEach((layer, i) => {
      if (i) this.merge.apply(layers[i - 1], sums.at);
      layer.count = count;
      run.tanhRows(sums.at, this.bias.at, count, width, layer.scale, layer.at);
    });
    this.output.apply(layers[layers.length - 1], sums.at);

    const padded = sums.view;
    const { b2 } = this.weights;
    const scores = this.scores.view.subarray(0, 4 * (symbols.length - WINDOW + 1));
    for (let i = 0; i < scores.length; i++)
      scores[i] = padded[(i >> 2) * this.output.columns + (i & 3)] + b2[i & 3];
    return scores;
  }

  /** The index in W₁ of the weight from unit `from` of the left (0) or right (1) child to unit `to`. */
  private inW1(child: number, from: number, to: number): number {
    const { size } = this;
    return from < size && to < size ? (child * size + from) * size + to : -1;
  }

  private inW2(from: number, label: number): number {
    return from < this.size && label < 4 ? from * 4 + label : -1;
  }

  private embed(symbols: Int32Array): void {
    const { distinct, slotOf, width, embeddings } = this;
    const slots = this.slots.view.fill(0, symbols.length, tiled(symbols.length) + 1);
    distinct.length = 0;
    for (let i = 0; i < symbols.length; i++)
      slots[i] = (slotOf[symbols[i]] ||= distinct.push(symbols[i])) - 1;

    embeddings.count = tiled(distinct.length);
    const floats = this.sums.view.fill(0, 0, embeddings.count * width);
    const { characters, types } = this.weights;
    const { characterWidth, typeWidth } = this.widths;
    distinct.forEach((symbol, slot) => {
      slotOf[symbol] = 0;
      const [row, type] = [rowOf(symbol) * characterWidth, typeOf(symbol) * typeWidth];
      floats.set(characters.subarray(row, row + characterWidth), slot * width);
      if (types) floats.set(types.subarray(type, type + typeWidth), slot * width + characterWidth);
    });
    this.kernel.run.quantise(this.sums.at, embeddings.count * width, embeddings.scale, embeddings.at);
  }
}
