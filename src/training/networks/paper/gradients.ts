import { tiled } from '../../../model/fixed.ts';
import type { Region } from '../../../model/kernel.ts';
import { FixedMatrix, type FixedRows } from '../../../model/networks/paper/matrix.ts';
import { PaperPass, type PaperWeights, type PaperWidths } from '../../../model/networks/paper/pass.ts';
import { rowOf, typeOf } from '../../../model/networks/paper/symbols.ts';
import { trainingKernel, type TrainingKernel } from '../../kernel.ts';

/** A matrix of the forward pass, the transpose that hands its gradient down, and the gradient of its weights. */
interface Link {
  forward: FixedMatrix;
  backward: FixedMatrix;
  gradient: Region<Float32Array>;
}

/** The pass of inference, and the backward pass over the nodes that it leaves. */
export class LearningPass extends PaperPass {
  private readonly run: TrainingKernel['run'];
  private readonly links: Record<'first' | 'merge' | 'output', Link>;
  private readonly allowed: Region<Float32Array>;
  private readonly tagGradient: Region<Float32Array>;
  private readonly biasGradient: Region<Float32Array>;
  /** A gradient as integers. A row of zeros lies before it. */
  private readonly fixed: number;
  private readonly scratch: number;

  constructor(widths: PaperWidths, capacity: number, kernel = trainingKernel()) {
    super(kernel, widths, capacity);
    const { width } = this;
    this.run = kernel.run;
    const link = (forward: FixedMatrix, rows: number, sourceOf: (i: number, j: number) => number) => ({
      forward,
      backward: new FixedMatrix(kernel, rows, width, sourceOf),
      gradient: kernel.reserve(Float32Array, forward.sources.length),
    });
    this.links = {
      first: link(this.first, 2 * width, (i, j) => this.inW1(+(i >= width), j, i % width)),
      // A node is the right child of the parent before its own.
      merge: link(this.merge, 2 * width, (i, j) => this.inW1(+(i < width), j, i % width)),
      output: link(this.output, this.output.columns, (i, j) => this.inW2(j, i)),
    };
    this.allowed = kernel.reserve(Float32Array, 4 * capacity);
    this.tagGradient = kernel.reserve(Float32Array, 4 * capacity);
    this.biasGradient = kernel.reserve(Float32Array, width);
    this.fixed = kernel.reserve(Int16Array, (2 * tiled(capacity) + 1) * width).at + 2 * width;
    this.scratch = kernel.reserve(Int16Array, 128 * 3 * width).at;
  }

  /** Returns the loss, and writes its gradients. */
  differentiate(symbols: Int32Array, allowed: Float32Array, gradients: PaperWeights<Float32Array>): number {
    const { run, width, layers, links, sums, halves, embeddings } = this;
    for (const gradient of Object.values(gradients)) gradient.fill(0);
    const windows = this.forward(symbols).length / 4;
    this.allowed.view.set(allowed);
    const loss = run.tagLoss(this.scores.at, this.allowed.at, windows, this.tagGradient.at);

    const { count } = layers[0];
    const { columns } = this.output;
    const padded = sums.view.fill(0, 0, count * columns);
    const tags = this.tagGradient.view;
    for (let i = 0; i < 4 * windows; i++)
      gradients.b2[i & 3] += padded[(i >> 2) * columns + (i & 3)] = tags[i];

    for (const [name, { backward, gradient }] of Object.entries(links)) {
      backward.load(name === 'output' ? this.weights.w2 : this.weights.w1);
      gradient.view.fill(0);
    }
    this.biasGradient.view.fill(0);
    for (let i = layers.length - 1; i >= 0; i--) {
      this.handDown(i === layers.length - 1 ? links.output : links.merge, layers[i], sums.at);
      run.tanhBack(sums.at, layers[i].at, count, width, layers[i].scale, this.biasGradient.at);
    }
    halves.view.fill(0, 0, embeddings.count * 2 * width);
    run.splitHalves(sums.at, this.slots.at, count, width, halves.at);
    this.handDown(links.first, embeddings, halves.at);
    this.collect(gradients);
    return loss;
  }

  /** From the gradient of a link's product, adds to that of its weights, and leaves that of its input in `sums`. */
  private handDown({ forward, backward, gradient }: Link, input: FixedRows, above: number): void {
    const { run, fixed, scratch } = this;
    const { rows, columns } = forward;
    const { count } = input;
    const scale = run.quantiseGradient(above, count * columns, fixed);
    run.addOuter(
      gradient.at,
      input.at,
      input.stride,
      fixed,
      rows,
      columns,
      count,
      1 / (scale * input.scale),
      scratch,
    );
    // Where the product spanned a row and the next, its gradient spans a row and the one before.
    backward.apply(
      { at: fixed - 2 * (backward.rows - columns), stride: columns, count, scale },
      this.sums.at,
    );
  }

  private collect({ characters, types, w1, b1, w2 }: PaperWeights<Float32Array>): void {
    for (const [name, { forward, gradient }] of Object.entries(this.links)) {
      const [from, to, { sources }] = [gradient.view, name === 'output' ? w2 : w1, forward];
      for (let i = 0; i < sources.length; i++) if (sources[i] >= 0) to[sources[i]] += from[i];
    }
    b1.set(this.biasGradient.view.subarray(0, b1.length));
    const { characterWidth, typeWidth } = this.widths;
    const sums = this.sums.view;
    this.distinct.forEach((symbol, slot) => {
      let from = slot * this.width;
      for (let to = rowOf(symbol) * characterWidth, i = 0; i < characterWidth; i++)
        characters[to + i] += sums[from++];
      for (let to = typeOf(symbol) * typeWidth, i = 0; i < typeWidth; i++) types![to + i] += sums[from++];
    });
  }
}
