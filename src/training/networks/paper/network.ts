import * as tf from '@tensorflow/tfjs-core';
import { tiled } from '../../../model/fixed.ts';
import { rowOf, typeOf, WINDOW } from '../../../model/networks/paper/symbols.ts';
import { multiply, multiplyBack } from '../../backends/fixed-point.ts';
import { fusedOp, load, padded, run, save, zeros } from '../../backends/fused.ts';
import type { Tensors } from '../../core/embeddings.ts';
import { dense, indexes, lookUp } from '../../core/ops.ts';

/**
 * The parents of some nodes. nodes·weights has two halves for each node: what it gives as a left child and as a right
 * one. A parent is tanh of the two halves that `children` numbers, plus the bias.
 */
const mergeNodes = fusedOp<Int32Array>({
  stock([nodes, weights, bias], children) {
    const halves = tf.gather(tf.reshape(tf.matMul(nodes, weights), [-1, bias.size]), indexes(children));
    // The gradient of tf.sum would send the device a tensor of ones in each step.
    const [left, right] = tf.split(tf.reshape(halves, [-1, 2 * bias.size]), 2, 1);
    return tf.tanh(tf.add(tf.add(left, right), bias));
  },
  forward([nodes, weights, bias], children) {
    const shape = [children.length / 2, bias.size];
    const [halves, parents] = [multiply(nodes, weights), padded(shape)];
    run.addHalves(halves, load(children), ...shape, load(bias), parents);
    return [save(parents, shape)];
  },
  backward(dy, [nodes, weights, bias, parents], children) {
    const halves = zeros(2 * (nodes.size + bias.size));
    run.addHalvesBack(halves, load(children), ...dy.shape, load(dy), load(parents));
    return multiplyBack(nodes, weights, bias, halves);
  },
});

/** The distinct keys of so many positions, and which of them each position has. */
function distinct(length: number, keyOf: (i: number) => number): { keys: number[]; places: Int32Array } {
  const [numbers, places] = [new Map<number, number>(), new Int32Array(length)];
  for (let i = 0; i < length; i++)
    places[i] = numbers.get(keyOf(i)) ?? numbers.set(keyOf(i), numbers.size).size - 1;
  return { keys: [...numbers.keys()], places };
}

/** Adds zeros at the end of each axis. */
const padTo = (tensor: tf.Tensor, shape: number[]): tf.Tensor =>
  tf.pad(
    tensor,
    shape.map((size, axis): [number, number] => [0, size - tensor.shape[axis]]),
  );

/**
 * Shinohara and Yamana's network: the label scores of each whole window of the symbols. One W₁ serves every node, so
 * a node depends only on the symbols below it, and each distinct one is computed once. Widths are padded to tiles.
 */
export function paperScores(
  { characters, types, w1, b1, w2, b2 }: Tensors,
  symbols: Int32Array,
): tf.Tensor2D {
  const [size, width] = [b1.size, tiled(b1.size)];
  const sides = tf.transpose(tf.reshape(w1, [2, size, size]), [1, 0, 2]);
  const weights = tf.reshape(padTo(sides, [width, 2, width]), [width, 2 * width]);
  const bias = padTo(b1, [width]);
  let layer = distinct(symbols.length, (i) => symbols[i]);
  const embed = (table: tf.Tensor, indexOf: typeof rowOf) =>
    lookUp([table], Int32Array.from(layer.keys, indexOf));
  const parts = [embed(characters, rowOf), ...(types ? [embed(types, typeOf)] : [])];
  let nodes = padTo(tf.concat(parts, 1), [layer.keys.length, width]);
  for (let height = 1; height < WINDOW; height++) {
    const [{ places }, [count]] = [layer, nodes.shape];
    layer = distinct(places.length - 1, (i) => places[i] * count + places[i + 1]);
    const children = new Int32Array(2 * layer.keys.length);
    layer.keys.forEach((key, i) => {
      children[2 * i] = 2 * Math.floor(key / count);
      children[2 * i + 1] = 2 * (key % count) + 1;
    });
    nodes = mergeNodes([nodes, weights, bias], children);
  }
  return lookUp([dense([tf.zeros([nodes.shape[0], 4]), nodes, padTo(w2, [width, 4]), b2])], layer.places);
}
