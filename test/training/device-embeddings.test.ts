import * as tf from '@tensorflow/tfjs-core';
import { expect, test } from 'vitest';
import { REACH } from '../../src/model/networks/window/table.ts';
import { Vocabulary } from '../../src/model/vocabulary.ts';
import { seededRandom } from '../../src/text/random.ts';
import { startBackend, loadStockGradients } from '../../src/training/backends/index.ts';
import { batchOf, examplesOf } from '../../src/training/core/examples.ts';
import { packDictionary } from '../../src/training/dictionary.ts';
import { trainingKernel } from '../../src/training/kernel.ts';
import { collectKnownWords } from '../../src/training/known-words.ts';
import { DeviceEmbeddings } from '../../src/training/networks/lstm/device-embeddings.ts';
import { embeddingsFor, findMasked } from '../../src/training/networks/window/features.ts';
import { LINEAR_PATH, TABLES, toLinear } from '../../src/training/networks/window/table-shapes.ts';
import { goldOf, relativeError } from '../support/training.ts';

const train = goldOf(['猫 が 鳴く', '犬 が 鳴く', '猫 だ']);

/** The sums of each step, and the tables after the last. The sixteenth step shrinks the squares. */
async function learn(backend) {
  await tf.setBackend(backend);
  const [examples, kernel, random] = [examplesOf(train), trainingKernel(), seededRandom(1)];
  const { sections, classNames } = packDictionary(undefined);
  const vocabulary = new Vocabulary(
    { sections: { ...sections, ...collectKnownWords(train, examples).sections }, classNames },
    kernel,
  );
  const shape = { tables: TABLES.filter(({ name }) => !name.startsWith('embed')).map(toLinear), width: 0 };
  const embeddings = embeddingsFor(
    { examples, kernel, vocabulary, random },
    shape,
    () => LINEAR_PATH,
    DeviceEmbeddings,
  );
  const sums = [];
  for (const step of [1, 2, 16, 17]) {
    findMasked(embeddings.features, batchOf(examples.slice(step % 2), REACH), 0.1, random);
    const { scores } = embeddings.sum();
    sums.push(...scores.dataSync());
    const gradient = Float32Array.from({ length: scores.size }, () => random() - 0.5);
    await embeddings.update({ scores: tf.tensor(gradient, scores.shape) }, step, 0.5);
  }
  await embeddings.download();
  return { sums, ...embeddings.state() };
}

test('the linear path learns in stock ops as it does in the kernels', async () => {
  await loadStockGradients();
  await startBackend('wasm');
  const [kernels, stock] = [await learn('wasm'), await learn('cpu')];
  expect(Math.max(...kernels.sums)).toBeGreaterThan(0.05);
  for (const [name, values] of Object.entries(kernels))
    expect(relativeError(stock[name], values), name).toBeLessThan(1e-5);
});
