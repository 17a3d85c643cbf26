// Gives the `webgpu` back end 600 MB of buffers, of a new size in each step, and then a command that it must refuse.
import * as tf from '@tensorflow/tfjs-core';
import { endStep } from '../../src/training/backends/index.ts';
import { startWebGpu } from '../../src/training/backends/webgpu.ts';

await startWebGpu();
const { bufferManager: pool, device } = tf.backend();
const read = async () => (await tf.add(tf.fill([2000], 3), 4).data())[0];
for (let i = 1; i <= 30; i++) {
  pool.releaseBuffer(pool.acquireBuffer((20 << 20) + 4 * i, GPUBufferUsage.STORAGE));
  await endStep();
}
const [megabytes, value] = [pool.numBytesAllocated / 2 ** 20, await read()];
device.createBuffer({ size: 2 * device.limits.maxBufferSize, usage: GPUBufferUsage.STORAGE });
const failure = await read().catch((error) => error.message);
process.stdout.write(JSON.stringify({ megabytes, value, failure }), () => process.exit());
