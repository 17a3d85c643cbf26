import * as tf from '@tensorflow/tfjs-core';
import { KiremeError } from '../../text/message.ts';
import type { Started } from './probe.ts';
import { firstLine, switchTo } from './trial.ts';

async function findAdapter(): Promise<GPUAdapter | null> {
  const { create, globals } = await import('webgpu');
  Object.assign(globalThis, globals);
  // TensorFlow.js looks here, and Dawn lives only while something holds it. Node 20 has no navigator.
  const { gpu } = Object.assign((globalThis.navigator ??= {} as Navigator), { gpu: create([]) });
  return gpu.requestAdapter({ powerPreference: 'high-performance' });
}

async function start(adapter: GPUAdapter): Promise<void> {
  const { CheckedBackend } = await import('./webgpu-backend.ts');
  const limits = [
    'maxBufferSize',
    'maxStorageBufferBindingSize',
    'maxComputeWorkgroupStorageSize',
    'maxComputeWorkgroupsPerDimension',
    'maxComputeWorkgroupSizeX',
    'maxComputeInvocationsPerWorkgroup',
  ] as const;
  const device = await adapter.requestDevice({
    requiredLimits: Object.fromEntries(limits.map((name) => [name, adapter.limits[name]])),
  });
  tf.removeBackend('webgpu');
  tf.registerBackend('webgpu', () => new CheckedBackend(device, adapter.info));
  await switchTo('webgpu');
}

function failure(en: string, ja: string): KiremeError {
  return new KiremeError({
    en: `The webgpu back end cannot run: ${en}. It needs a GPU whose driver has Direct3D 12, Metal or Vulkan. Update the driver, or choose wasm.`,
    ja: `バックエンド webgpu は使えません。${ja}。Direct3D 12、Metal、Vulkan のいずれかに対応した GPU とドライバーが必要です。ドライバーを更新するか、wasm を選んでください。`,
  });
}

function refuse(error: unknown): never {
  const detail = firstLine(error);
  throw failure(`Dawn did not start (${detail})`, `Dawn を起動できませんでした（${detail}）`);
}

async function open(): Promise<Started> {
  const adapter = await findAdapter().catch(refuse);
  if (!adapter) throw failure('it found no GPU', 'GPU が見つかりませんでした');
  await start(adapter).catch(refuse);
  const { vendor, architecture, isFallbackAdapter } = adapter.info;
  return { engine: `Dawn (${`${vendor} ${architecture}`.trim()})`, gpu: !isFallbackAdapter };
}

let started: Promise<Started> | undefined;

/** A search or a distillation trains many times in one process, all on one device. */
export async function startWebGpu(): Promise<Started> {
  const device = await (started ??= open());
  await tf.setBackend('webgpu');
  return device;
}
