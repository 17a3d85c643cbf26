import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { registerSimdKernels } from './simd.ts';

export async function startWasm(): Promise<void> {
  registerSimdKernels();
  if (!(await tf.setBackend('wasm'))) throw new Error('The wasm back end of TensorFlow.js did not start.');
}
