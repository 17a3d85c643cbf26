// Trains each preset briefly on the back end that is named, and sends the parent each one's first losses and gradients.
// It is a process of its own, since a back end may need the environment that a trainer gets.
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { PRESETS } from '../../src/model/types.ts';
import { spansOf } from '../../src/text/gaps.ts';
import { runPretraining } from '../../src/training/semi-supervised/pretrain.ts';
import { TextWriter } from '../../src/training/semi-supervised/text-file.ts';
import { runTraining } from '../../src/training/segmenter.ts';
import { runTagging } from '../../src/training/networks/tagger/run.ts';
import { partly, smallRequest } from './paper.ts';

const [backend, folder] = process.argv.slice(2);
const engine = tf.engine();
const differentiate = engine.gradients.bind(engine);
let steps = [];
engine.gradients = (...args) => {
  const result = differentiate(...args);
  // A GPU gives its values only later, so they must outlive the step.
  if (steps.length < 2) steps.push([result.value, ...result.grads].map((tensor) => tf.keep(tensor.clone())));
  return result;
};

const results = {};
async function record(name, run) {
  steps = [];
  const outcome = await run;
  const read = (tensors) => Promise.all(tensors.map(async (tensor) => (await tensor.data()).slice()));
  results[name] = { engine: tf.getBackend(), steps: await Promise.all(steps.map(read)) };
  return outcome;
}

const request = smallRequest({ backend, epochs: 2, dev: [] });
const train = request.train.slice(0, 3).map(partly);
let model;
for (const preset of PRESETS) {
  const size = preset === 'lstm' && { width: 32 };
  model = await record(
    preset,
    runTraining({ ...request, ...size, preset, train }, () => {}),
  );
}

const tagged = request.train.slice(0, 2).map((sentence) => ({
  ...sentence,
  attributes: spansOf(sentence.gaps).map((span, i) => ({ ...span, pos: ['名詞', '助詞', undefined][i % 3] })),
}));
await record(
  'tags',
  runTagging({ model: model.bytes, tagged, backend, epochs: 2, seed: 1 }, () => {}),
);

const writer = new TextWriter(join(folder, 'cells'));
for (const { text } of request.train.slice(0, 90)) writer.add(text);
const text = writer.finish();
writer.close();
const checkpoint = join(folder, 'checkpoint');
await record(
  'pretraining',
  runPretraining({ text, checkpoint, backend, layers: 1, width: 16, epochs: 2 }, () => {}),
);
process.send(results, () => process.exit());
