import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../../model/file.ts';
import type { Region } from '../../../model/kernel.ts';
import { BLOCK } from '../../../model/lexicon.ts';
import type { Features } from '../../../model/networks/window/features.ts';
import { REACH, type TableShape } from '../../../model/networks/window/table.ts';
import type { TrainingKernel } from '../../kernel.ts';
import type { Descent } from '../../core/adam.ts';
import type { LearningTable } from './tables.ts';

/** The sums of the tables' rows, for each target that has a table. */
export type Sums = Partial<Record<TableShape['target'], tf.Tensor2D>>;

/** Tables in training, as the network above them sees them. */
export class LearningSums {
  private readonly gate: Region<Float32Array>;
  private steps = 0;

  /** @param dropout Of the input's sums. */
  constructor(
    readonly kernel: TrainingKernel,
    readonly features: Features,
    private readonly tables: LearningTable[],
    private readonly dropout: number,
  ) {
    this.gate = kernel.reserve(Float32Array, BLOCK * features.width);
  }

  /**
   * Learns from the `count` positions whose features have been found, at `pace` times the peak rates. Returns the loss.
   * @param descend The network's step, with a gradient for each of the sums in their order.
   */
  async learn(count: number, pace: number, descend: (sums: Sums) => Promise<Descent>): Promise<number> {
    const { features, tables, gate } = this;
    const { run } = this.kernel;
    const { width } = features;
    const dropInput = () => run.multiplyEach(features.input.at + 4 * REACH * width, gate.at, count * width);
    for (const table of tables) table.drop();
    features.sum();
    run.drawGate(features.cells.at, count, width, this.dropout, gate.at);
    dropInput();

    const strides = new Map(tables.map(({ table }) => [table.shape.target, table.stride]));
    const sums: Sums = {};
    for (const [target, stride] of strides)
      sums[target] = tf.tensor2d(features[target].view.subarray(REACH * stride, (REACH + count) * stride), [
        count,
        stride,
      ]);
    const { loss, gradients } = await descend(sums);

    // The gradients take the place of the sums, where the tables look for them.
    [...strides].forEach(([target, stride], i) => {
      const { view } = features[target];
      view.fill(0, 0, REACH * stride).fill(0, (REACH + count) * stride, (2 * REACH + count) * stride);
      view.set(gradients[i], REACH * stride);
    });
    dropInput();
    this.steps++;
    for (const table of tables) table.update(features, this.steps, pace);
    return loss;
  }

  sections(): Sections {
    return Object.assign({}, ...this.tables.map((table) => table.save())) as Sections;
  }
}
