import { createRequire } from 'node:module';
import * as tf from '@tensorflow/tfjs-core';
import { KiremeError } from '../../text/message.ts';
import { bindingFolder, type Bound, findBinding, nativeFailure } from './native-build.ts';
import type { Started } from './probe.ts';
import { firstLine, switchTo } from './trial.ts';

const require = createRequire(import.meta.url);

interface NodeBackend extends tf.KernelBackend {
  binding: { TF_Version: string };
  isUsingGpuDevice: boolean;
}

function absent(backend: Bound): KiremeError {
  const named = bindingFolder();
  return nativeFailure(backend, {
    en: `is not installed${named ? ` in ${named}` : ''}`,
    ja: `が${named ? ` ${named} に` : ''}インストールされていません`,
  });
}

/** A binding that brings its own TensorFlow.js works too, as all copies in a process share one engine. */
export async function startNative(backend: Bound): Promise<Started> {
  const path = findBinding(backend);
  if (!path) throw absent(backend);
  // tfjs-node 4.22 calls these, and Node 23 removed the first.
  const util = require('node:util') as Record<string, unknown>;
  util.isNullOrUndefined ??= (value: unknown) => value === null || value === undefined;
  util.isArray ??= Array.isArray;
  try {
    const { version_core: version } = require(path) as Partial<typeof tf>;
    if (version !== tf.version_core) throw new Error(`version ${version}, not ${tf.version_core}`);
    await switchTo('tensorflow');
  } catch (error) {
    const detail = `${path}: ${firstLine(error)}`;
    throw nativeFailure(backend, {
      en: `did not start (${detail})`,
      ja: `を起動できませんでした（${detail}）`,
    });
  }
  const { binding, isUsingGpuDevice: gpu } = tf.backend() as NodeBackend;
  const engine = `libtensorflow ${binding.TF_Version}`;
  // Without a GPU the binding would carry on with the processor, and say nothing.
  if (backend === 'cuda' && !gpu) {
    throw new KiremeError({
      en: `The cuda back end cannot run: tfjs-node-gpu loaded ${engine}, but found no GPU. It needs an NVIDIA GPU and its driver, a libtensorflow built for CUDA, and the CUDA and cuDNN versions of that build. Install them, or choose webgpu or wasm.`,
      ja: `バックエンド cuda は使えません。tfjs-node-gpu は ${engine} を読み込みましたが、GPU が見つかりませんでした。NVIDIA の GPU とドライバー、CUDA 対応の libtensorflow、それに合うバージョンの CUDA と cuDNN が必要です。これらをインストールするか、webgpu か wasm を選んでください。`,
    });
  }
  return { engine, gpu };
}
