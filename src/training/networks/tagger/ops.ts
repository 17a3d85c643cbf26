import * as tf from '@tensorflow/tfjs-core';
import { fusedOp, load, run, save, zeros } from '../../backends/fused.ts';
import { scaleGradient } from '../../core/ops.ts';

/**
 * The sum over rows and heads of -log softmax(the head's scores)[target]. `targets` has for each row and head the
 * target's number within the head, or -1 for none. `sizes` says how many columns each head has.
 */
export const headsLoss = fusedOp<{ targets: Int32Array; sizes: number[] }>({
  stock([scores], { targets, sizes }) {
    const columns = tf.unstack(tf.tensor2d(targets, [scores.shape[0], sizes.length], 'int32'), 1);
    const wanted = columns.map((column, head) => tf.oneHot(column, sizes[head], 1, 0, 'float32'));
    const logs = tf.split(scores, sizes, 1).map((part) => tf.logSoftmax(part));
    return tf.neg(tf.sum(tf.mul(tf.concat(wanted, 1), tf.concat(logs, 1))));
  },
  forward([scores], { targets, sizes }) {
    const [gradient, right, noBias] = [load(scores), load(targets), zeros(scores.shape[1]!)];
    let loss = 0;
    for (let i = 0, at = gradient; i < targets.length; at += 4 * sizes[i++ % sizes.length])
      loss += run.softmaxLoss(at, noBias, right + 4 * i, 1, sizes[i % sizes.length]);
    return [tf.scalar(loss), save(gradient, scores.shape)];
  },
  backward: scaleGradient,
});
