import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { PAPER_LOSS } from '../networks/paper/simd.ts';
import { registerSimdKernels } from './simd.ts';

export async function startWasm(): Promise<void> {
  registerSimdKernels();
  if (!tf.getKernel(PAPER_LOSS.kernelName, 'wasm')) tf.registerKernel(PAPER_LOSS);
  if (!(await tf.setBackend('wasm'))) throw new Error('The wasm back end of TensorFlow.js did not start.');
}
