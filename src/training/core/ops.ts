import * as tf from '@tensorflow/tfjs-core';

// Each op here is defined by stock TensorFlow.js ops, which run on any back end. A back end that has a fused kernel
// of the op's name runs that in their place (backends/simd.ts).

export const isFused = (name: string): boolean => tf.getKernel(name, tf.getBackend()) !== undefined;

export const runFused = <T extends tf.Tensor | tf.Tensor[]>(
  name: string,
  inputs: tf.NamedTensorMap,
  attributes: Record<string, number> = {},
): T => tf.engine().runKernel<T>(name, inputs, attributes);

/** input + gate × relu([input₋d, input, input₊d]·weights + bias), with zeros beyond the first and last rows. */
export function windowLayer(
  input: tf.Tensor2D,
  gate: tf.Tensor2D,
  weights: tf.Tensor,
  bias: tf.Tensor,
  dilation: number,
): tf.Tensor2D {
  if (isFused('WindowLayer')) return runFused('WindowLayer', { input, gate, weights, bias }, { dilation });
  const padded = tf.pad(input, [
    [dilation, dilation],
    [0, 0],
  ]);
  const taps = [0, 1, 2].map((tap) => tf.slice(padded, [tap * dilation, 0], input.shape));
  return tf.add(input, tf.mul(gate, tf.relu(tf.add(tf.matMul(tf.concat(taps, 1), weights), bias))));
}

/** base + input·weights + bias. */
export function project(
  base: tf.Tensor2D,
  input: tf.Tensor2D,
  weights: tf.Tensor,
  bias: tf.Tensor,
): tf.Tensor2D {
  if (isFused('Project')) return runFused('Project', { base, input, weights, bias });
  return tf.add(base, tf.add(tf.matMul(input, weights), bias));
}

/**
 * The sum over positions of -log P(one of the four tags that `allowed` has a 1 for), and of the KL divergence from
 * the distribution that `taught` has there, if any.
 */
export function tagLoss(scores: tf.Tensor2D, allowed: tf.Tensor2D, taught?: tf.Tensor2D): tf.Scalar {
  if (isFused('TagLoss'))
    return runFused<tf.Tensor[]>('TagLoss', { scores, allowed, ...(taught && { taught }) })[0] as tf.Scalar;
  const right = tf.add(scores, tf.mul(tf.sub(allowed, 1), 1e4));
  const all = tf.logSumExp(scores, 1);
  const loss = tf.sum<tf.Scalar>(tf.sub(all, tf.logSumExp(right, 1)));
  if (!taught) return loss;
  const logRatio = tf.sub(tf.log(tf.add(taught, 1e-20)), tf.sub(scores, tf.expandDims(all, 1)));
  return tf.add(loss, tf.sum(tf.mul(taught, logRatio)));
}

export type AdamState = [weights: tf.Tensor, means: tf.Tensor, squares: tf.Tensor];

/** The state after step number `step`, from 1, of Adam with decoupled weight decay. */
export function adamStep(
  state: AdamState,
  gradient: tf.Tensor,
  step: number,
  rate: number,
  decay: number,
): AdamState {
  const [weights, means, squares] = state;
  const factors = { rate: rate / (1 - 0.9 ** step), keep: 1 - rate * decay, trust: 1 / (1 - 0.999 ** step) };
  if (isFused('AdamStep')) return runFused('AdamStep', { weights, means, squares, gradient }, factors);
  const mean = tf.add(tf.mul(means, 0.9), tf.mul(gradient, 0.1));
  const square = tf.add(tf.mul(squares, 0.999), tf.mul(tf.square(gradient), 0.001));
  const change = tf.div(mean, tf.add(tf.sqrt(tf.mul(square, factors.trust)), 1e-5));
  return [tf.sub(tf.mul(weights, factors.keep), tf.mul(change, factors.rate)), mean, square];
}

/** Gradients by input name, from a kernel that gives them all at once. */
const byName = (names: string[], gradients: tf.Tensor[]): Record<string, () => tf.Tensor> =>
  Object.fromEntries(names.map((name, i) => [name, () => gradients[i]]));

tf.registerGradient({
  kernelName: 'WindowLayer',
  inputsToSave: ['input', 'gate', 'weights'],
  outputsToSave: [true],
  gradFunc: (dy, [input, gate, weights, output], { dilation }) =>
    byName(
      ['input', 'weights', 'bias'],
      runFused<tf.Tensor[]>(
        'WindowLayerGrad',
        { dy: dy as tf.Tensor, input, gate, weights, output },
        { dilation: dilation as number },
      ),
    ),
});

tf.registerGradient({
  kernelName: 'Project',
  inputsToSave: ['input', 'weights'],
  gradFunc: (dy, [input, weights]) => ({
    base: () => tf.clone(dy as tf.Tensor),
    ...byName(
      ['input', 'weights', 'bias'],
      runFused<tf.Tensor[]>('ProjectGrad', { dy: dy as tf.Tensor, input, weights }),
    ),
  }),
});

tf.registerGradient({
  kernelName: 'TagLoss',
  outputsToSave: [false, true],
  gradFunc: (dys, [gradient]) => ({ scores: () => tf.mul(gradient, (dys as tf.Tensor[])[0]) }),
});
