import type { Preset } from '../../model/types.ts';
import type { Backend } from '../types.ts';
import { fastestGpu, GPU_WIDTH, GPUS, probe, type Started } from './probe.ts';

/** Each makes its back end the current one, or throws a `KiremeError` with the remedy. */
export const STARTERS: Record<Backend, () => Promise<Started | void>> = {
  wasm: async () => (await import('./wasm.ts')).startWasm(),
  native: async () => (await import('./native.ts')).startNative('native'),
  webgpu: async () => (await import('./webgpu.ts')).startWebGpu(),
  cuda: async () => (await import('./native.ts')).startNative('cuda'),
};

/** TensorFlow.js's core has no gradients. The package that has them is slow to load, and fused kernels need none. */
export async function loadStockGradients(): Promise<void> {
  await import('@tensorflow/tfjs');
}

/** A GPU is tried in another process first, as a driver that crashes must not end a run that `wasm` can do. */
async function fastest(preset: Preset, width: number): Promise<Backend> {
  if (preset !== 'lstm' || width < GPU_WIDTH) return 'wasm';
  return fastestGpu(await Promise.all(GPUS.map(probe))) ?? 'wasm';
}

/**
 * Starts the back end that was asked for, or the fastest that works.
 * @param width Of the widest LSTM layer.
 */
export async function chooseBackend(wanted: Backend | 'auto', preset: Preset, width = 0): Promise<Backend> {
  const backend = wanted === 'auto' ? await fastest(preset, width) : wanted;
  await STARTERS[backend]();
  if (backend !== 'wasm') await loadStockGradients();
  return backend;
}
