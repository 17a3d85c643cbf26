import type { Preset } from '../../model/types.ts';
import { KiremeError } from '../../text/message.ts';
import type { Backend } from '../types.ts';

/** Each makes its back end the current one, or throws a `KiremeError` with the remedy. */
const STARTERS: Partial<Record<Backend, () => Promise<void>>> = {
  wasm: async () => (await import('./wasm.ts')).startWasm(),
  native: async () => (await import('./native.ts')).startNative(),
};

/** What `auto` tries, fastest first. The fused SIMD kernels outrun op-by-op TensorFlow on the window networks. */
const FASTEST: Record<Preset, Backend[]> = {
  fast: ['wasm'],
  accurate: ['wasm'],
  lstm: ['wasm'],
  tiny: ['wasm'],
  paper: ['wasm'],
};

/** TensorFlow.js's core has no gradients. The package that has them is slow to load, and fused kernels need none. */
export async function loadStockGradients(): Promise<void> {
  await import('@tensorflow/tfjs');
}

async function start(backend: Backend): Promise<Backend> {
  const starter = STARTERS[backend];
  if (!starter) {
    throw new KiremeError({
      en: `The ${backend} back end is not available. Choose wasm.`,
      ja: `バックエンド ${backend} は使えません。wasm を選んでください。`,
    });
  }
  if (backend !== 'wasm') await loadStockGradients();
  await starter();
  return backend;
}

/** Starts the back end that was asked for, or the fastest that works. */
export async function chooseBackend(wanted: Backend | 'auto', preset: Preset): Promise<Backend> {
  const candidates = wanted === 'auto' ? FASTEST[preset] : [wanted];
  for (const backend of candidates.slice(0, -1)) {
    if (await start(backend).catch(() => null)) return backend;
  }
  return start(candidates[candidates.length - 1]);
}
