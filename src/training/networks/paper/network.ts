import * as tf from '@tensorflow/tfjs-core';
import type { PaperWeights } from '../../../model/networks/paper/pass.ts';
import { rowOf, typeOf, WINDOW } from '../../../model/networks/paper/symbols.ts';
import { isFused, runFused, tagLoss } from '../../core/ops.ts';

/**
 * Shinohara and Yamana's network: the tag scores of each whole window of the symbols. One W₁ serves every node, so
 * neighbouring windows share theirs, and the pyramids over a text are k − 1 convolutions of width 2.
 */
export function paperNetwork(
  { characters, types, w1, b1, w2, b2 }: PaperWeights<tf.Tensor>,
  symbols: Int32Array,
): tf.Tensor2D {
  const lookUp = (table: tf.Tensor, indexOf: typeof rowOf) =>
    tf.gather(table, tf.tensor1d(symbols.map(indexOf), 'int32'));
  let nodes = lookUp(characters, rowOf);
  if (types) nodes = tf.concat([nodes, lookUp(types, typeOf)], 1);
  for (let layer = 1; layer < WINDOW; layer++) {
    const children = [0, 1].map((start) => tf.slice(nodes, start, symbols.length - layer));
    nodes = tf.tanh(tf.add(tf.matMul(tf.concat(children, 1), w1), b1));
  }
  return tf.add(tf.matMul(nodes, w2), b2);
}

/** The cross-entropy of the tags that each window allows. On `wasm` one kernel stands for it (simd.ts). */
export function paperLoss(
  weights: PaperWeights<tf.Tensor>,
  symbols: Int32Array,
  allowed: tf.Tensor2D,
): tf.Scalar {
  if (!isFused('PaperLoss')) return tagLoss(paperNetwork(weights, symbols), allowed);
  const inputs = { ...weights, symbols: tf.tensor1d(symbols, 'int32'), allowed };
  return runFused<tf.Tensor[]>('PaperLoss', inputs)[0] as tf.Scalar;
}

/** The kernel gives the loss and then the gradients, in this order; that of `types` only if there are any. */
export const GRADIENT_ORDER = ['characters', 'w1', 'b1', 'w2', 'b2', 'types'] as const;

tf.registerGradient({
  kernelName: 'PaperLoss',
  outputsToSave: [false, ...GRADIENT_ORDER.map(() => true)],
  gradFunc: (dys, gradients) =>
    Object.fromEntries(
      gradients.map((gradient, i) => [GRADIENT_ORDER[i], () => tf.mul(gradient, (dys as tf.Tensor[])[0])]),
    ),
});
