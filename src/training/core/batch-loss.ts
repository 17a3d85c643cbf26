import * as tf from '@tensorflow/tfjs-core';
import { tagLoss } from './ops.ts';
import type { Batch } from './examples.ts';

/** A loss over a batch's tag scores. */
export type TagLoss = (scores: tf.Tensor2D) => tf.Scalar;

/** Holds the scores to a batch's annotation, and to its teacher's distributions. */
export const lossOf =
  ({ allowed, taught }: Batch): TagLoss =>
  (scores) =>
    tagLoss(scores, tf.tensor2d(allowed, scores.shape), taught && tf.tensor2d(taught, scores.shape));
