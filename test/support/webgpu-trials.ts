// Lets the back ends be tried for a small network, first as they are and then on a GPU that multiplies wrongly.
import * as tf from '@tensorflow/tfjs-core';
import { chooseBackend, quickestOf } from '../../src/training/core/backend-choice.ts';

const values = (count) => new Float32Array(count).map((_, i) => Math.sin(i));
/** `delays` makes each step that much slower on a back end. */
const learner = (delays = {}) => ({
  steps: 10,
  shapes: { layer: [64, 64] },
  initialWeights: () => ({ layer: values(64 * 64) }),
  rateOf: () => ({ rate: 1, decay: 0 }),
  batch() {
    clock += delays[tf.getBackend()] ?? 0;
    return {
      count: 1,
      loss: ({ layer }) => tf.sum(tf.square(tf.matMul(tf.tensor(values(32 * 64), [32, 64]), layer))),
    };
  },
});
let clock = 0;
performance.now = () => clock;

const notes = [];
const report = ({ text }) => notes.push(text.en);
const result = {
  named: await chooseBackend('webgpu', learner(), report),
  quickGpu: await quickestOf(['webgpu'], learner({ wasm: 90, webgpu: 20 }), report),
  slowGpu: await quickestOf(['webgpu'], learner({ wasm: 20, webgpu: 90 }), report),
};
const { kernelFunc, ...kernel } = tf.getKernel(tf.BatchMatMul, 'webgpu');
tf.unregisterKernel(tf.BatchMatMul, 'webgpu');
tf.registerKernel({
  ...kernel,
  kernelFunc: (call) => tf.mul(tf.engine().makeTensorFromTensorInfo(kernelFunc(call)), 1.1),
});
result.wrongGpu = await quickestOf(['webgpu'], learner({ wasm: 90, webgpu: 20 }), report);
result.refusal = await chooseBackend('webgpu', learner(), report).catch(({ message }) => message);
process.stdout.write(JSON.stringify({ ...result, notes }), () => process.exit());
