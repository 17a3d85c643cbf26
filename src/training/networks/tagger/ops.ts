import * as tf from '@tensorflow/tfjs-core';
import { isFused, runFused } from '../../core/ops.ts';

/**
 * The sum over rows and heads of -log softmax(the head's scores)[target].
 * @param right For each row and head, the target's number within the head, or -1 for none.
 * @param sizes How many columns each head has.
 */
export function headsLoss(scores: tf.Tensor2D, right: Int32Array, sizes: number[]): tf.Scalar {
  const targets = tf.tensor2d(right, [scores.shape[0], sizes.length], 'int32');
  if (isFused('HeadsLoss'))
    return runFused<tf.Tensor[]>('HeadsLoss', { scores, targets, sizes: tf.tensor1d(sizes) })[0] as tf.Scalar;
  const wanted = tf
    .unstack(targets, 1)
    .map((column, head) => tf.oneHot(column, sizes[head], 1, 0, 'float32'));
  const logs = tf.split(scores, sizes, 1).map((part) => tf.logSoftmax(part));
  return tf.neg(tf.sum(tf.mul(tf.concat(wanted, 1), tf.concat(logs, 1))));
}

tf.registerGradient({
  kernelName: 'HeadsLoss',
  outputsToSave: [false, true],
  gradFunc: (dys, [gradient]) => ({ scores: () => tf.mul(gradient, (dys as tf.Tensor[])[0]) }),
});
