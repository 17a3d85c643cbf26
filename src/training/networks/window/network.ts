import * as tf from '@tensorflow/tfjs-core';
import { denseNames, type Layers } from '../../../model/networks/window/shape.ts';
import type { Random } from '../../../text/random.ts';
import { fusedOp, load, padded, run, save, zeros } from '../../backends/fused.ts';
import type { Tensors } from '../../core/embeddings.ts';
import {
  addProductGradients,
  dense,
  drawMask,
  drop,
  type Dropout,
  inFours,
  maskTensor,
} from '../../core/ops.ts';
import type { Shapes } from '../../core/optimiser.ts';
import { drawSeeds } from '../../kernel.ts';

const TAPS = [0, 1, 2];

/** input + dropout(relu([input₋d, input, input₊d]·weights + bias)), with zeros beyond the first and last rows. */
const windowLayer = fusedOp<Dropout & { dilation: number }>({
  stock([input, weights, bias], { dilation, ...dropout }) {
    const margin = tf.zeros([dilation, bias.size]);
    const wide = tf.concat([margin, input, margin]);
    const taps = TAPS.map((tap) => tf.slice(wide, [tap * dilation, 0], input.shape));
    const active = tf.relu(tf.add(tf.matMul(tf.concat(taps, 1), weights), bias));
    return tf.add(input, tf.mul(maskTensor(dropout, input), active));
  },
  forward([input, weights, bias], { dilation, ...dropout }) {
    const [rows, width] = input.shape as number[];
    const [x, w, z] = [load(input, dilation), load(weights), padded(input.shape)];
    run.repeatRow(load(bias), rows, width, z);
    for (const tap of TAPS) {
      const shifted = x + 4 * (tap - 1) * dilation * width;
      run.multiply(z, shifted, w + 4 * tap * width * width, inFours(rows), width, width, width, 1);
    }
    run.activate(z, x, drawMask(dropout, input.shape), input.size);
    return [save(z, input.shape)];
  },
  backward(dy, [input, weights, , output], { dilation, ...dropout }) {
    const [rows, width] = input.shape as number[];
    const [x, w, dz] = [load(input, dilation), load(weights), padded(input.shape)];
    // The residual path hands dy on as it is.
    const [dx, dw, db] = [load(dy, dilation), zeros(weights.size), zeros(width)];
    run.activateBack(dx, x, load(output), drawMask(dropout, input.shape), input.size, dz);
    for (const tap of TAPS) {
      const [shift, block] = [4 * (tap - 1) * dilation * width, 4 * tap * width * width];
      addProductGradients([x + shift, w + block, dz, dx + shift, dw + block], rows, width, width);
    }
    run.sumRows(dz, rows, width, db);
    return [save(dx, input.shape), save(dw, weights.shape), save(db, [width])];
  },
});

/** A window network over characters or over words. */
export interface WindowNetwork extends Layers {
  outputs: number;
  /** Starts the names of its weights. */
  prefix: string;
  inputDropout: number;
  layerDropout: number;
}

export function windowShapes(network: WindowNetwork): Shapes {
  const { width, dilations, outputs, prefix } = network;
  const shapes = [...dilations.flatMap(() => [[3 * width, width], [width]]), [width, outputs], [outputs]];
  return Object.fromEntries(denseNames(network).map((name, i) => [prefix + name, shapes[i]]));
}

/**
 * The residual window network: from the embeddings' `input` and the linear path's `scores` to label scores.
 * @param cells Dropout leaves nothing at their separators, which keeps the sentences of a batch apart.
 */
export function windowScores(
  { width, dilations, outputs, prefix, inputDropout, layerDropout }: WindowNetwork,
  tensors: Tensors,
  cells: Uint32Array,
  random: Random,
): tf.Tensor2D {
  const { input = tf.zeros([cells.length, width]), scores = tf.zeros([cells.length, outputs]) } = tensors;
  const weightsOf = (layer: string) =>
    ['weights', 'bias'].map((part) => tensors[`${prefix}${layer}.${part}`]);
  const dropout = (share: number) => ({ cells, share, seeds: drawSeeds(random) });
  const hidden = dilations.reduce(
    (below, dilation, i) =>
      windowLayer([below, ...weightsOf(`layer${i}`)], { ...dropout(layerDropout), dilation }),
    'input' in tensors ? drop([input], dropout(inputDropout)) : input,
  );
  return dense([scores, hidden, ...weightsOf('output')]);
}
