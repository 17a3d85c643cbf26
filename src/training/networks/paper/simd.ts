import type { BackendWasm } from '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { mapWeights } from '../../../model/networks/paper/emitter.ts';
import type { PaperWeights } from '../../../model/networks/paper/pass.ts';
import { GRADIENT_ORDER } from './network.ts';
import { PassPair } from './pair.ts';

let kept: { key: string; pair: PassPair } | undefined;

/** A batch's memory and thread are kept for the next, with room to spare. */
function pairFor(weights: PaperWeights<tf.TensorInfo>, symbols: number): PassPair {
  const shapes = mapWeights(weights, ({ shape }) => shape);
  const key = JSON.stringify(shapes);
  if (kept?.key === key && kept.pair.capacity >= symbols) return kept.pair;
  kept?.pair.close();
  const widths = { characterWidth: shapes.characters[1], typeWidth: shapes.types?.[1] ?? 0 };
  kept = { key, pair: new PassPair(widths, mapWeights(shapes, tf.util.sizeFromShape), 2 * symbols) };
  return kept.pair;
}

/** The fused kernel of `paperLoss`: it gives the loss and the gradients at once. */
export const PAPER_LOSS: tf.KernelConfig = {
  kernelName: 'PaperLoss',
  backendName: 'wasm',
  kernelFunc({ inputs, backend }) {
    const wasm = backend as BackendWasm;
    const { symbols, allowed, ...rest } = inputs as Record<string, tf.TensorInfo>;
    const weights = rest as PaperWeights<tf.TensorInfo>;
    // An allocation may move the heap, so they all come before any view of it.
    const loss = wasm.makeOutput([], 'float32');
    const gradients = mapWeights(weights, ({ shape }) => wasm.makeOutput(shape, 'float32'));
    const floats = (tensor: tf.TensorInfo) => wasm.typedArrayFromHeap(tensor) as Float32Array;
    floats(loss)[0] = pairFor(weights, symbols.shape[0]).differentiate(
      mapWeights(weights, floats),
      wasm.typedArrayFromHeap(symbols) as Int32Array,
      floats(allowed),
      mapWeights(gradients, floats),
    );
    return [loss, ...GRADIENT_ORDER.flatMap((name) => gradients[name] ?? [])];
  },
};
