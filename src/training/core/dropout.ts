import * as tf from '@tensorflow/tfjs-core';
import type { Region } from '../../model/kernel.ts';
import { BLOCK } from '../../model/lexicon.ts';
import type { TrainingKernel } from '../kernel.ts';

/** Draws dropout's factors in the kernel, so that a seed gives the same ones on every back end. */
export class Dropout {
  private readonly gate: Region<Float32Array>;

  /** @param cells The batch. A separator's factors are all zero. */
  constructor(
    private readonly kernel: TrainingKernel,
    private readonly cells: Region<Uint32Array>,
    widest: number,
  ) {
    this.gate = kernel.reserve(Float32Array, BLOCK * widest);
  }

  draw([rows, width]: [number, number], share: number): tf.Tensor2D {
    this.kernel.run.drawGate(this.cells.at, rows, width, share, this.gate.at);
    // A copy, since the native back end reads the array only after the next draw.
    return tf.tensor2d(this.gate.view.slice(0, rows * width), [rows, width]);
  }
}
