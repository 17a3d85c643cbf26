// Trains each preset briefly on the back end that is named, and sends the parent each one's first losses and gradients.
// It is a process of its own, since the native binding may need the environment that a trainer gets.
import * as tf from '@tensorflow/tfjs-core';
import { PRESETS } from '../../src/model/types.ts';
import { runTraining } from '../../src/training/run.ts';
import { partly, smallRequest } from './paper.ts';

const engine = tf.engine();
const differentiate = engine.gradients.bind(engine);
let steps = [];
engine.gradients = (...args) => {
  const result = differentiate(...args);
  if (steps.length < 2)
    steps.push([result.value, ...result.grads].map((tensor) => tensor.dataSync().slice()));
  return result;
};

const results = {};
for (const preset of PRESETS) {
  steps = [];
  const request = smallRequest({ preset, backend: process.argv[2], epochs: 2 });
  await runTraining({ ...request, train: request.train.slice(0, 12).map(partly) }, () => {});
  results[preset] = { engine: tf.getBackend(), steps };
}
process.send(results, () => process.exit());
