import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../model/file.ts';
import type { Region } from '../../model/kernel.ts';
import { BLOCK } from '../../model/lexicon.ts';
import { denseNames, type Layers } from '../../model/window/emitter.ts';
import type { Features } from '../../model/window/features.ts';
import { REACH } from '../../model/window/table.ts';
import type { TrainingKernel } from '../kernel.ts';
import { Weights } from '../weights.ts';
import { denseShapes, windowNetwork } from './network.ts';
import type { LearningTable } from './tables.ts';

/** How the layers learn. */
export interface Regimen {
  inputDropout: number;
  layerDropout: number;
  /** The peak learning rate and the weight decay. */
  rate: number;
  decay: number;
}

/** A window network in training, over characters or words: its tables, and the layers on their sums. */
export class WindowDescent {
  private readonly weights: Weights;
  private readonly names: string[];
  private readonly outputs: number;
  private readonly inputGate: Region<Float32Array>;
  private readonly layerGate: Region<Float32Array>;

  /** @param dense The weights to start from, in the order of `denseNames`. */
  constructor(
    private readonly kernel: TrainingKernel,
    private readonly features: Features,
    private readonly tables: LearningTable[],
    private readonly shape: Layers,
    dense: Float32Array[],
    private readonly regimen: Regimen,
  ) {
    this.names = denseNames(shape);
    this.outputs = dense[dense.length - 1].length;
    const byName = <T>(values: T[]) => Object.fromEntries(this.names.map((name, i) => [name, values[i]]));
    this.weights = new Weights(byName(denseShapes(shape, this.outputs)), byName(dense));
    this.inputGate = kernel.reserve(Float32Array, BLOCK * shape.width);
    this.layerGate = kernel.reserve(Float32Array, BLOCK * shape.width);
  }

  /** Learns from the `count` positions whose features have been found, at `pace` times the peak rates. Returns the loss. */
  async step(count: number, pace: number, lossOf: (scores: tf.Tensor2D) => tf.Scalar): Promise<number> {
    const { features, tables, shape, regimen, weights, inputGate } = this;
    const { width } = shape;
    const dropInput = () =>
      this.kernel.run.multiplyEach(features.input.at + 4 * REACH * width, inputGate.at, count * width);
    for (const table of tables) table.drop();
    features.sum();
    this.drawGate(inputGate, count, regimen.inputDropout);
    dropInput();

    const sums = [{ region: features.input, stride: width }];
    if (tables.some(({ table }) => table.shape.target === 'scores'))
      sums.push({ region: features.scores, stride: 4 });
    const inputs = sums.map(({ region, stride }) =>
      tf.tensor2d(region.view.subarray(REACH * stride, (REACH + count) * stride), [count, stride]),
    );
    const { loss, gradients } = await weights.descend(
      (dense) => {
        const [input, linear = tf.zeros<tf.Rank.R2>([count, this.outputs])] = inputs;
        const gates = shape.dilations.map(() => this.layerDropout(count));
        return lossOf(
          windowNetwork(
            shape,
            this.names.map((name) => dense[name]),
            input,
            linear,
            gates,
          ),
        );
      },
      () => ({ rate: regimen.rate * pace, decay: regimen.decay }),
      inputs,
    );

    // The gradients take the place of the sums, where the tables look for them.
    sums.forEach(({ region: { view }, stride }, i) => {
      view.fill(0, 0, REACH * stride).fill(0, (REACH + count) * stride, (2 * REACH + count) * stride);
      view.set(gradients[i], REACH * stride);
    });
    dropInput();
    for (const table of tables) table.update(features, weights.steps, pace);
    return loss;
  }

  denseSections(): Promise<Sections> {
    return this.weights.sections();
  }

  /** Ends the training. */
  async save(prefix = ''): Promise<Sections> {
    const dense = Object.entries(await this.denseSections()).map(([name, values]) => [prefix + name, values]);
    this.weights.dispose();
    return Object.assign(Object.fromEntries(dense), ...this.tables.map((table) => table.save())) as Sections;
  }

  private drawGate(gate: Region<Float32Array>, count: number, dropout: number): void {
    this.kernel.run.drawGate(this.features.cells.at, count, this.shape.width, dropout, gate.at);
  }

  private layerDropout(count: number): tf.Tensor2D {
    const { layerGate, shape } = this;
    this.drawGate(layerGate, count, this.regimen.layerDropout);
    // A copy, since the native back end reads the array only after the next gate has been drawn into it.
    return tf.tensor2d(layerGate.view.slice(0, count * shape.width), [count, shape.width]);
  }
}
