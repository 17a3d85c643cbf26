import * as tf from '@tensorflow/tfjs-core';
import { sectionOf, type Sections } from '../../model/file.ts';
import type { Features } from '../../model/networks/window/features.ts';
import { REACH } from '../../model/networks/window/table.ts';
import type { Random } from '../../text/random.ts';
import { drawSeeds, type TrainingKernel } from '../kernel.ts';
import type { TrainableTable } from './table.ts';

export type Tensors = Record<string, tf.Tensor>;

/**
 * The tables under a network. They stay outside TensorFlow.js's graph and take the gradient of the sums of their
 * rows, since a batch touches few rows and a dense update would cost more than the whole network.
 */
export class Embeddings {
  constructor(
    private readonly kernel: TrainingKernel,
    readonly features: Features,
    protected readonly tables: TrainableTable[],
  ) {}

  dropFeatures(random: Random): void {
    const { run } = this.kernel;
    run.seedNoise(...drawSeeds(random));
    for (const { table, recipe } of this.tables)
      if (recipe.dropout) table.found = run.dropFeatures(table.features.at, table.found, recipe.dropout);
  }

  /** The sums for the features that were last found, under the name of each target that has a table. */
  sum(): Tensors {
    const { features } = this;
    features.sum();
    const sums: Tensors = {};
    for (const { shape, stride } of features.tables) {
      const values = features[shape.target].view.subarray(REACH * stride, (REACH + features.count) * stride);
      sums[shape.target] ??= tf.tensor2d(values, [features.count, stride]);
    }
    return sums;
  }

  /** Takes step number `step`, from 1, with a gradient for each of the sums. */
  async update(gradients: Tensors, step: number, rateFactor: number): Promise<void> {
    const { features } = this;
    // The gradients take the place of the sums.
    for (const [target, gradient] of Object.entries(gradients)) {
      const [values, margin] = [await gradient.data(), REACH * gradient.shape[1]!];
      const { view } = features[target as 'input' | 'scores'];
      view.fill(0, 0, margin).fill(0, margin + values.length, 2 * margin + values.length);
      view.set(values, margin);
    }
    for (const table of this.tables) table.update(features.startOf(table.table), step, rateFactor);
  }

  /** Brings the tables up to date, if they learn elsewhere. */
  async download(): Promise<void> {}

  dispose(): void {}

  /** Their part of a model file. */
  pack(): Sections {
    return Object.assign({}, ...this.tables.map((table) => table.pack())) as Sections;
  }

  /** Views of all that they need to go on learning. */
  state(): Record<string, Float32Array> {
    return Object.fromEntries(
      this.tables.flatMap(({ table: { shape, rows }, squares }) => [
        [`${shape.name}.floats`, rows.view],
        [`${shape.name}.squares`, squares.view],
      ]),
    );
  }

  restore(saved: Sections): void {
    for (const [name, view] of Object.entries(this.state())) view.set(sectionOf(saved, name, Float32Array));
  }
}
