// The process that `probe` starts: it tries one back end as the trainer would, and says how that went.
import * as tf from '@tensorflow/tfjs-core';
import { dieWithParent } from '../../processes.ts';
import { toFailure } from '../../text/message.ts';
import type { Backend } from '../types.ts';
import { startBackend } from './index.ts';
import type { BackendStatus, Started } from './probe.ts';

dieWithParent();
const name = process.argv[2] as Backend;

function available(started: Started | void): BackendStatus {
  const { engine, gpu = false } = started ?? {};
  const all = `TensorFlow.js ${tf.version_core}${engine ? ` + ${engine}` : ''}`;
  const reason = { en: `It starts on ${all}.`, ja: `${all} で起動します。` };
  if (name === 'webgpu' && !gpu) {
    reason.en += ' That is software, not a GPU, and far slower than wasm.';
    reason.ja += 'これは GPU ではなくソフトウェアによる実行で、wasm よりはるかに低速です。';
  }
  return { name, available: true, gpu, reason };
}

const unavailable = (error: unknown): BackendStatus => ({
  name,
  available: false,
  gpu: false,
  reason: toFailure(error).text,
});

void startBackend(name)
  .then(available, unavailable)
  .then((status) => process.send!(status, () => process.exit()));
