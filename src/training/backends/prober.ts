// The process that `probeBackends` starts: it tries one back end as the trainer would, and says how that went.
import * as tf from '@tensorflow/tfjs-core';
import { toFailure } from '../../text/message.ts';
import type { Backend } from '../types.ts';
import { chooseBackend } from './index.ts';
import type { BackendStatus } from './probe.ts';

function engine(): string {
  const { binding } = tf.backend() as { binding?: { TF_Version: string } };
  return `TensorFlow.js ${tf.version_core}${binding ? ` + libtensorflow ${binding.TF_Version}` : ''}`;
}

const name = process.argv[2] as Backend;
const status: BackendStatus = await chooseBackend(name, 'fast').then(
  () => ({
    name,
    available: true,
    reason: { en: `It starts on ${engine()}.`, ja: `${engine()} で起動します。` },
  }),
  (error: unknown) => ({ name, available: false, reason: toFailure(error).text }),
);
process.send!(status, () => process.exit());
