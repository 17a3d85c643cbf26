import * as tf from '@tensorflow/tfjs-core';
import type { Layers } from '../../../model/networks/window/shape.ts';
import { project, windowLayer } from '../../core/ops.ts';

/** The shapes of the dense weights, in the order of `denseNames`. */
export const denseShapes = ({ width, dilations }: Layers, outputs = 4): number[][] => [
  ...dilations.flatMap(() => [[3 * width, width], [width]]),
  [width, outputs],
  [outputs],
];

/**
 * The residual window network: from summed embeddings and the linear path's scores to tag scores.
 * @param gates For each layer, dropout's factors. Like the input they are zero at separators, which keeps the
 * sentences of a batch apart.
 */
export function windowNetwork(
  { dilations }: Layers,
  dense: tf.Tensor[],
  input: tf.Tensor2D,
  linear: tf.Tensor2D,
  gates: tf.Tensor2D[],
): tf.Tensor2D {
  const hidden = dilations.reduce(
    (below, dilation, i) => windowLayer(below, gates[i], dense[2 * i], dense[2 * i + 1], dilation),
    input,
  );
  return project(linear, hidden, dense[dense.length - 2], dense[dense.length - 1]);
}
