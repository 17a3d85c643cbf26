// Multiplies matrices of Kireme's shapes with the programs that TensorFlow.js takes on hardware, and prints how far
// each program's worst result is from that of `wasm`.
import * as tf from '@tensorflow/tfjs-core';
import { startBackend } from '../../src/training/backends/index.ts';
import { relativeError } from './training.ts';

/** Rows, depth and columns of a forward product. */
const PRODUCTS = [
  // An LSTM's state at each width, for the few sentences that reach a batch's last steps, and for many.
  ...[128, 256, 512, 1024].flatMap((width) => [1, 8, 20, 32, 70].map((rows) => [rows, width, 4 * width])),
  // The layers that see every character of a batch.
  [2050, 256, 4],
  [900, 96, 32],
  [2100, 36, 100],
  [256, 128, 500],
];
/** With its two gradients: the transposed operand's dimensions are given as they are multiplied. */
const withGradients = ([rows, depth, columns]) => [
  { shape: [rows, depth, columns], transposes: [false, false] },
  { shape: [rows, columns, depth], transposes: [false, true] },
  { shape: [depth, rows, columns], transposes: [true, false] },
];

const VALUES = new Float32Array(1 << 22).map((_, i) => Math.sin(i * i));
const matrix = (rows, columns, transposed) =>
  tf.tensor2d(VALUES.subarray(0, rows * columns), transposed ? [columns, rows] : [rows, columns]);
const workOf = ({ shape }) => shape[0] * shape[1] * shape[2];
const multiply = ({ shape: [rows, depth, columns], transposes: [a, b] }) =>
  tf.tidy(() => tf.matMul(matrix(rows, depth, a), matrix(depth, columns, b), a, b));

await startBackend('webgpu');
const backend = tf.backend();
backend.isSoftware = false;
const runProgram = backend.runWebGPUProgram.bind(backend);

/** Software is slow, so each distinct shader is run once, on the smallest product that takes it. */
const tried = new Set();
const SEEN = new Error('seen');
let name;
backend.runWebGPUProgram = (program, ...rest) => {
  if (program.constructor.name.startsWith('MatMul')) {
    name = program.constructor.name;
    if (tried.size === tried.add(`${program.shaderKey} ${program.workgroupSize}`).size) throw SEEN;
  }
  return runProgram(program, ...rest);
};

const errors = {};
for (const [vendor, threshold] of Object.entries({ nvidia: 8, intel: 16 })) {
  Object.assign(backend, { thresholdToIncreaseWorkgroups: threshold }).adapterInfo.vendor = vendor;
  for (const product of PRODUCTS.flatMap(withGradients).sort((a, b) => workOf(a) - workOf(b))) {
    await tf.setBackend('webgpu');
    let found;
    try {
      found = await multiply(product).data();
    } catch (error) {
      if (error === SEEN) continue;
      throw error;
    }
    await startBackend('wasm');
    errors[name] = Math.max(errors[name] ?? 0, relativeError(found, await multiply(product).data()));
  }
}
process.stdout.write(JSON.stringify(errors), () => process.exit());
