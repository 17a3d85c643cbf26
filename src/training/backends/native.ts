import { createRequire } from 'node:module';
import * as tf from '@tensorflow/tfjs-core';
import { bindingName, nativeFailure } from './native-build.ts';

const require = createRequire(import.meta.url);

function findBinding(): string {
  try {
    return require.resolve(bindingName());
  } catch {
    throw nativeFailure();
  }
}

export async function startNative(): Promise<void> {
  const binding = findBinding();
  // tfjs-node 4.22 calls this in every operation, and Node 23 removed it.
  (require('node:util') as Record<string, unknown>).isNullOrUndefined ??= (value: unknown) =>
    value === null || value === undefined;
  try {
    require(binding);
    if (!(await tf.setBackend('tensorflow'))) throw new Error('TensorFlow.js refused it');
    // A binding may load and yet fail at its first operation.
    const product = tf.tidy(() => tf.matMul([[1, 2]], [[3], [4]]).dataSync()[0]);
    if (product !== 11) throw new Error('a test operation gave a wrong result');
  } catch (error) {
    throw nativeFailure((error as Error).message.split('\n')[0].trim());
  }
}
