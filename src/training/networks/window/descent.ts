import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../../model/file.ts';
import { denseNames, type Layers } from '../../../model/networks/window/shape.ts';
import type { TagLoss } from '../../core/batch-loss.ts';
import { Dropout } from '../../core/dropout.ts';
import { type Tensors, Weights } from '../../core/adam.ts';
import { denseShapes, windowNetwork } from './network.ts';
import type { LearningSums, Sums } from './sums.ts';

/** How the layers learn. */
export interface Regimen {
  inputDropout: number;
  layerDropout: number;
  /** The peak learning rate and the weight decay. */
  rate: number;
  decay: number;
}

/** A window network in training, over characters or words. */
export class WindowDescent {
  readonly weights: Weights;
  private readonly names: string[];
  private readonly outputs: number;
  private readonly dropout: Dropout;

  /** @param dense The weights to start from, in the order of `denseNames`. */
  constructor(
    private readonly sums: LearningSums,
    private readonly shape: Layers,
    dense: Float32Array[],
    private readonly regimen: Regimen,
  ) {
    this.names = denseNames(shape);
    this.outputs = dense[dense.length - 1].length;
    const byName = <T>(values: T[]) => Object.fromEntries(this.names.map((name, i) => [name, values[i]]));
    this.weights = new Weights(byName(denseShapes(shape, this.outputs)), byName(dense));
    this.dropout = new Dropout(sums.kernel, sums.features.cells, shape.width);
  }

  /** As `LearningSums.learn`. */
  step(count: number, pace: number, lossOf: TagLoss): Promise<number> {
    const { rate, decay } = this.regimen;
    return this.sums.learn(count, pace, (sums) =>
      this.weights.descend(
        (dense) => lossOf(this.scores(dense, sums, count)),
        () => ({ rate: rate * pace, decay }),
        Object.values(sums),
      ),
    );
  }

  /** Ends the training. */
  async save(prefix = ''): Promise<Sections> {
    const dense = Object.entries(await this.weights.sections()).map(
      ([name, values]) => [prefix + name, values] as const,
    );
    this.weights.dispose();
    return { ...Object.fromEntries(dense), ...this.sums.sections() };
  }

  private scores(weights: Tensors, sums: Sums, count: number): tf.Tensor2D {
    const { shape, regimen } = this;
    const {
      input = tf.zeros<tf.Rank.R2>([count, shape.width]),
      scores = tf.zeros<tf.Rank.R2>([count, this.outputs]),
    } = sums;
    const gates = shape.dilations.map(() => this.dropout.draw(input.shape, regimen.layerDropout));
    return windowNetwork(
      shape,
      this.names.map((name) => weights[name]),
      input,
      scores,
      gates,
    );
  }
}
