import * as tf from '@tensorflow/tfjs-core';
import type { Backend } from '../types.ts';
import type { Started } from './probe.ts';

const share: tf.KernelFunc = ({ inputs: { x }, backend }) => {
  const { dataId, shape, dtype } = x as tf.TensorInfo;
  (backend as tf.KernelBackend).incRef(dataId);
  return { dataId, shape, dtype };
};

async function startWasm(): Promise<void> {
  await import('@tensorflow/tfjs-backend-wasm');
  // The tape clones all that it saves. No kernel writes to its input, so a clone can share what `wasm` would copy.
  tf.unregisterKernel(tf.Identity, 'wasm');
  tf.registerKernel({ kernelName: tf.Identity, backendName: 'wasm', kernelFunc: share });
  if (!(await tf.setBackend('wasm'))) throw new Error('The wasm back end of TensorFlow.js did not start.');
}

const START: Record<Backend, () => Promise<Started | void>> = {
  wasm: startWasm,
  native: async () => (await import('./native.ts')).startNative('native'),
  webgpu: async () => (await import('./webgpu.ts')).startWebGpu(),
  cuda: async () => (await import('./native.ts')).startNative('cuda'),
};

/** TensorFlow.js's core has no gradients. The package that has them is slow to load, and fused ops need none. */
export async function loadStockGradients(): Promise<void> {
  await import('@tensorflow/tfjs');
}

/** Makes a back end the current one, or throws a `KiremeError` with the remedy. */
export async function startBackend(backend: Backend): Promise<Started | void> {
  const started = await START[backend]();
  if (backend !== 'wasm') await loadStockGradients();
  return started;
}

/** Lets a back end that queues its work catch up, and messages come and go. It reads nothing back. */
export async function endStep(): Promise<void> {
  await (tf.backend() as { endStep?(): Promise<void> }).endStep?.();
  await new Promise(setImmediate);
}
