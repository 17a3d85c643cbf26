import * as tf from '@tensorflow/tfjs-core';

/** Makes a registered back end the current one. One may load and yet fail at its first operation. */
export async function switchTo(name: string): Promise<void> {
  if (!(await tf.setBackend(name))) throw new Error('TensorFlow.js refused it');
  const product = tf.tidy(() => tf.matMul([[1, 2]], [[3], [4]]));
  const [value] = await product.data();
  product.dispose();
  if (value !== 11) throw new Error('a test operation gave a wrong result');
}

export const firstLine = (error: unknown): string => (error as Error).message.split('\n')[0].trim();
