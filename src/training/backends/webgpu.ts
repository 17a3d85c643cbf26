import * as tf from '@tensorflow/tfjs-core';
import type * as Dawn from 'webgpu';
import { KiremeError, type Message } from '../../text/message.ts';
import type { Started } from './probe.ts';
import { firstLine, switchTo } from './trial.ts';

async function findAdapter({ create, globals }: typeof Dawn): Promise<GPUAdapter | null> {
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

const DRIVER: Message = {
  en: 'It needs a GPU whose driver has Direct3D 12, Metal or Vulkan. Update the driver',
  ja: 'Direct3D 12、Metal、Vulkan のいずれかに対応した GPU とドライバーが必要です。ドライバーを更新する',
};

/** What the binaries in the `webgpu` package link to. No driver helps where that is missing. */
const SYSTEM: Partial<Record<NodeJS.Platform, Message>> = {
  win32: {
    en: 'It needs the Microsoft Visual C++ Redistributable. Install the latest one',
    ja: 'Microsoft Visual C++ 再頒布可能パッケージが必要です。最新版をインストールする',
  },
  darwin: {
    en: 'It is built for macOS 26. Update macOS',
    ja: 'macOS 26 向けにビルドされています。macOS を更新する',
  },
  linux: {
    en: 'It needs a system as recent as Debian 12 or Ubuntu 22.04. Update the system',
    ja: 'Debian 12 や Ubuntu 22.04 と同等以上に新しい OS が必要です。OS を更新する',
  },
};

function failure(en: string, ja: string, remedy = DRIVER): KiremeError {
  return new KiremeError({
    en: `The webgpu back end cannot run: ${en}. ${remedy.en}, or choose wasm.`,
    ja: `バックエンド webgpu は使えません。${ja}。${remedy.ja}か、wasm を選んでください。`,
  });
}

function refuse(error: unknown, remedy?: Message): never {
  const detail = firstLine(error);
  throw failure(`Dawn did not start (${detail})`, `Dawn を起動できませんでした（${detail}）`, remedy);
}

async function open(): Promise<Started> {
  const dawn = await import('webgpu').catch((error: unknown) => refuse(error, SYSTEM[process.platform]));
  const adapter = await findAdapter(dawn).catch(refuse);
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
