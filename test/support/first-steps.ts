// Trains each preset briefly on the back end that is named, and sends the parent each one's first losses and gradients,
// and the order of its steps, readings and reports. It is a process of its own, since a back end may need the
// environment that a trainer gets.
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { watchTransfers } from '../../bench/support/transfers.js';
import { wordsOf } from '../../src/text/gaps.ts';
import { startBackend } from '../../src/training/backends/index.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { DESCRIPTORS, PRESETS } from '../../src/training/presets.ts';
import { GOLD, partly, prepareText, smallRequest } from './training.ts';

const [backend, folder] = process.argv.slice(2);
let [steps, order] = [[], []];
await startBackend(backend);
watchTransfers((kind) => kind === 'read' && order.push(kind));
const engine = tf.engine();
const differentiate = engine.gradients.bind(engine);
engine.gradients = (...args) => {
  order.push('step');
  const result = differentiate(...args);
  // A GPU gives its values only later, so they must outlive the step.
  if (steps.length < 2) steps.push([result.value, ...result.grads].map((tensor) => tf.keep(tensor.clone())));
  return result;
};

const results = {};
const ENOUGH = new Error('enough');
async function record(name, request) {
  await trainHere(request, ({ type }) => {
    // The trial of a GPU comes before the start.
    if (type === 'start') [steps, order] = [[], []];
    if (type !== 'point') return;
    order.push('report');
    throw ENOUGH;
  }).catch((error) => {
    if (error !== ENOUGH) throw error;
  });
  const result = { engine: tf.getBackend(), order: order.join(' ') };
  const read = (tensors) => Promise.all(tensors.map(async (tensor) => (await tensor.data()).slice()));
  results[name] = { ...result, steps: await Promise.all(steps.map(read)) };
}

// Software plays a GPU slowly, and an LSTM takes a step for each character.
const short = GOLD.toSorted((a, b) => a.text.length - b.text.length).slice(0, 3);
for (const preset of PRESETS) {
  const options = 'width' in DESCRIPTORS[preset].options ? { width: 32 } : {};
  const request = smallRequest({ backend, preset, options, epochs: 2, train: short.map(partly) });
  await record(preset, request);
}

const text = prepareText(join(folder, 'cells'), GOLD.slice(0, 30).flatMap(wordsOf));
await record('pretraining', { kind: 'pretrain', text, backend, layers: 1, width: 16, epochs: 60, seed: 1 });
process.send(results, () => process.exit());
