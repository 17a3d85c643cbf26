import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { loadFeatures } from '../../src/model/networks/window/features.ts';
import { Decoder } from '../../src/model/decoder.ts';
import { engineOf } from '../../src/model/engine.ts';
import { decodeModel } from '../../src/model/file.ts';
import { REACH } from '../../src/model/networks/window/table.ts';
import { Vocabulary } from '../../src/model/vocabulary.ts';
import { WindowEmitter } from '../../src/model/networks/window/emitter.ts';
import { separatorsOf } from '../../src/model/networks/window/shape.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { seededRandom } from '../../src/text/random.ts';
import { startBackend, loadStockGradients } from '../../src/training/backends/index.ts';
import { windowScores, windowShapes } from '../../src/training/networks/window/network.ts';
import { bmesLoss } from '../../src/training/core/ops.ts';
import { adamStep } from '../../src/training/core/optimiser.ts';
import { batchOf, examplesOf } from '../../src/training/core/examples.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { GOLD, smallRequest } from '../support/training.ts';

beforeAll(async () => {
  await startBackend('wasm');
  await loadStockGradients();
});

/** `cpu` has no fused kernel, so it runs the stock definitions. */
async function on(backend, compute) {
  await tf.setBackend(backend);
  return tf.tidy(() => compute().map((tensor) => [...tensor.dataSync()]));
}

const largestGap = (a, b) => Math.max(...a.map((value, i) => Math.abs(value - b[i]) / (1 + Math.abs(value))));

async function expectSameOnBoth(compute) {
  const [fused, stock] = [await on('wasm', compute), await on('cpu', compute)];
  expect(fused.map(({ length }) => length)).toEqual(stock.map(({ length }) => length));
  expect(largestGap(fused.flat(), stock.flat())).toBeLessThan(1e-3);
}

function drawer(seed) {
  const random = seededRandom(seed);
  return (shape, value = (x) => x - 0.5) =>
    tf.tensor(
      Float32Array.from({ length: tf.util.sizeFromShape(shape) }, (_, i) => value(random(), i)),
      shape,
    );
}

test('the fused kernels give the loss and gradients of the stock ops', async () => {
  const cases = fc.record({
    rows: fc.integer({ min: 1, max: 13 }),
    width: fc.constantFrom(16, 32),
    dilations: fc.array(fc.constantFrom(1, 2, 4), { minLength: 1, maxLength: 2 }),
    seed: fc.nat(),
  });
  await fc.assert(
    fc.asyncProperty(cases, ({ rows, seed, ...shape }) =>
      expectSameOnBoth(() => {
        const draw = drawer(seed);
        const network = { ...shape, outputs: 4, prefix: '', inputDropout: 0.1, layerDropout: 0.2 };
        const cells = Uint32Array.from({ length: rows }, (_, i) => (i + 1) % 5);
        const allowed = draw([rows, 4], (x, i) => +(x < 0.3 || i % 4 === (i >> 2) % 4)).dataSync();
        const shapes = { input: [rows, shape.width], scores: [rows, 4], ...windowShapes(network) };
        const tensors = Object.fromEntries(Object.entries(shapes).map(([name, size]) => [name, draw(size)]));
        const { value, grads } = tf.valueAndGrads(() =>
          bmesLoss([windowScores(network, tensors, cells, seededRandom(seed))], { allowed }),
        )(Object.values(tensors));
        return [value, ...grads];
      }),
    ),
    { numRuns: 20 },
  );
});

test('the fused Adam step equals the stock one', () =>
  expectSameOnBoth(() => {
    const draw = drawer(1);
    let state = [draw([6, 4]), tf.zeros([6, 4]), tf.zeros([6, 4])];
    for (let step = 1; step < 5; step++) state = adamStep(state, draw([6, 4]), step, 0.1, 0.5);
    return state;
  }));

const request = smallRequest({ preset: 'accurate' });

test.each([
  ['the starter', async () => starterFor('juman'), {}],
  ['an accurate model', async () => (await trainHere(request)).bytes, {}],
  ['a dilated layer', async () => starterFor('juman'), { dilations: [3] }],
])(
  'the inference kernel gives the scores of the TensorFlow.js forward pass for %s',
  async (_, bytesOf, changes) => {
    const file = decodeModel(await bytesOf());
    Object.assign(file.network, changes);
    const { network: shape, sections } = file;
    const vocabulary = new Vocabulary(file);
    const { cells } = batchOf(examplesOf(GOLD.slice(0, 7)), separatorsOf(shape));
    const scores = new Float32Array(4 * cells.length);
    const features = loadFeatures(vocabulary, shape.tables, shape.width, sections);
    const emitter = new WindowEmitter(shape, features, sections);
    emitter.score(cells, scores);

    // The engine builds the same network from the file, with its classes merged.
    const { 'cuts.rules': _rules, ...unruled } = sections;
    const margins = [engineOf({ ...file, sections: unruled }), new Decoder(emitter)].map((decoder) =>
      GOLD.slice(0, 7).flatMap(({ text }) => [...decoder.analyse(text).margins]),
    );
    expect(largestGap(...margins)).toBeLessThan(0.02);

    features.findWords(cells);
    features.findGrams();
    features.sum();
    const [expected] = await on('cpu', () => {
      const matrix = ({ view }, columns) =>
        tf.tensor(view.slice(REACH * columns, (REACH + cells.length) * columns), [cells.length, columns]);
      const network = { ...shape, outputs: 4, prefix: '', inputDropout: 0, layerDropout: 0 };
      const tensors = { input: matrix(features.input, shape.width), scores: matrix(features.scores, 4) };
      for (const [name, size] of Object.entries(windowShapes(network)))
        tensors[name] = tf.tensor(sections[name], size);
      return [windowScores(network, tensors, cells, seededRandom(1))];
    });
    expect(Math.max(...expected)).toBeGreaterThan(2);
    expect(largestGap(expected, scores)).toBeLessThan(0.02);
  },
);
