import { readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel, encodeModel, NO_GOLD } from '../../src/model/file.ts';
import { LstmEmitter, loadLstm } from '../../src/model/networks/lstm/emitter.ts';
import { CharacterRows } from '../../src/model/networks/lstm/layer.ts';
import { Vocabulary } from '../../src/model/vocabulary.ts';
import { loadFeatures } from '../../src/model/networks/window/features.ts';
import { REACH } from '../../src/model/networks/window/table.ts';
import { packagePath } from '../../src/package.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';
import { startBackend, loadStockGradients } from '../../src/training/backends/index.ts';
import {
  everyRow,
  languageModelLoss,
  languageModelShapes,
  rowsOfBatch,
} from '../../src/training/networks/lstm/language-model.ts';
import { lstm } from '../../src/training/networks/lstm/descriptor.ts';
import { lstmScores, lstmShapes } from '../../src/training/networks/lstm/network.ts';
import { initialNetwork } from '../../src/training/networks/lstm/transfer.ts';
import { bmesLoss } from '../../src/training/core/ops.ts';
import { batchOf, examplesOf } from '../../src/training/core/examples.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { TRAIN } from '../support/sentences.ts';
import { GOLD, smallRequest } from '../support/training.ts';

beforeAll(async () => {
  await startBackend('wasm');
  await loadStockGradients();
});

/** `cpu` has no fused kernel, so it runs the stock definitions. */
async function on(backend, compute) {
  await tf.setBackend(backend);
  return tf.tidy(() => compute().map((tensor) => tensor.dataSync()));
}

const batchFor = (lines) => batchOf(examplesOf(lines.map((line) => fromWords(line.split(' ')))), 1);
const charactersOf = (cells) => new CharacterRows(Uint32Array.from(new Set(cells)).filter(Boolean));

/** Large weights, so that the gates are far from linear. */
function drawn(shapes, seed) {
  const random = seededRandom(seed);
  const draw = ([rows, columns = 1]) => new Float32Array(rows * columns).map(() => random() - 0.5);
  return Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, draw(shape)]));
}

const tensorsOf = (shapes, values) =>
  Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, tf.tensor(values[name], shape)]));

function languageModel(cells, layers = 2) {
  const network = { kind: 'language-model', embedding: 16, width: 32, layers };
  const characters = charactersOf(cells);
  const shapes = languageModelShapes(network, characters.size);
  return { network, characters, shapes, sections: { alphabet: characters.characters, ...drawn(shapes, 5) } };
}

function fileOf(cells) {
  const { network, sections } = languageModel(cells);
  return encodeModel({ info: NO_GOLD, network, classNames: [], sections });
}

const startOf = (options, cells) =>
  initialNetwork({ options, examples: [{ cells: cells.filter(Boolean) }], random: seededRandom(1) });

/** The distance between two arrays, as a share of the second's length. */
const errorOf = (found, wanted) =>
  Math.sqrt(
    wanted.reduce((sum, x, i) => sum + (found[i] - x) ** 2, 0) / wanted.reduce((sum, x) => sum + x * x, 1e-9),
  );

async function expectSameGradients(shapes, values, lossOf) {
  const compute = () => {
    const weights = tensorsOf(shapes, values);
    const { value, grads } = tf.valueAndGrads(() => tf.mul(lossOf(weights), 0.5))(Object.values(weights));
    return [value, ...grads];
  };
  const [fused, stock] = [await on('wasm', compute), await on('cpu', compute)];
  stock.forEach((wanted, i) =>
    expect(errorOf(fused[i], wanted), ['loss', ...Object.keys(shapes)][i]).toBeLessThan(0.01),
  );
}

const sentences = fc.array(
  fc
    .array(fc.constantFrom('猫', 'が', 'パン', '見た', '12'), { minLength: 1, maxLength: 4 })
    .map((words) => words.join(' ')),
  { minLength: 1, maxLength: 5 },
);

test('the fused kernels give a language model the loss and gradients of the stock ops', async () => {
  await fc.assert(
    fc.asyncProperty(sentences, fc.constantFrom(1, 2), async (lines, layers) => {
      const { cells } = batchFor(lines);
      const { network, characters, shapes, sections } = languageModel(cells, layers);
      const rows = characters.rowsOf(cells);
      const candidates = rowsOfBatch(rows, new Float64Array(characters.size).fill(0.05));
      await expectSameGradients(shapes, sections, (all) =>
        languageModelLoss(network, all, cells, rows, candidates),
      );
    }),
    { numRuns: 8 },
  );
});

test('the fused kernels give the BiLSTM the loss and gradients of the stock ops', async () => {
  // More than one run of 128 rows, and an odd number in all.
  const lines = TRAIN.slice(0, 7);
  const { cells, allowed } = batchFor([
    ...lines,
    lines.join('').replaceAll(' ', '').length % 2 ? '子猫' : '猫',
  ]);
  const { shape, characters } = startOf({ width: 16 }, cells);
  const shapes = lstmShapes(shape, characters.size);
  await expectSameGradients(shapes, drawn(shapes, 2), (all) =>
    bmesLoss([lstmScores(shape, all, cells, characters.rowsOf(cells), seededRandom(1))], { allowed }),
  );
});

test('a language model that knows nothing is as perplexed as it has rows', async () => {
  const { cells } = batchFor(['猫 が 見た', 'パン']);
  const { network, characters, shapes, sections } = languageModel(cells);
  sections['softmax.weights'].fill(0);
  sections['softmax.bias'].fill(0);
  const [[loss]] = await on('wasm', () => [
    languageModelLoss(
      network,
      tensorsOf(shapes, sections),
      cells,
      characters.rowsOf(cells),
      everyRow(characters),
    ),
  ]);
  expect(Math.exp(loss / (2 * 6))).toBeCloseTo(characters.size, 2);
});

test('a language model of 0.1.0 predicts its text as it did, and can be transferred from', async () => {
  const bytes = readFileSync(packagePath('test', 'project', 'released', 'text.klm'));
  const { network, sections } = decodeModel(bytes);
  const characters = new CharacterRows(sections.alphabet);
  const { cells } = batchFor(['子猫 が 庭 を 走る 。', '母 は 天気 予報 を 見る 。']);
  const [[loss]] = await on('wasm', () => {
    const weights = tensorsOf(languageModelShapes(network, characters.size), sections);
    return [languageModelLoss(network, weights, cells, characters.rowsOf(cells), everyRow(characters))];
  });
  // The perplexity that 0.1.0 printed.
  expect(Math.exp(loss / (2 * 18))).toBeCloseTo(1.457, 2);
  const options = { languageModel: bytes, transfer: 'features', width: 16 };
  const model = await trainHere(
    smallRequest({ preset: 'lstm', options, train: GOLD.slice(0, 3), epochs: 1 }),
  );
  expect(decodeModel(model.bytes).sections['layer0.forward.weights']).toEqual(
    sections['layer0.forward.weights'],
  );
});

async function scoresOf({ shape, characters, weights: values }, cells) {
  const shapes = lstmShapes(shape, characters.size);
  const [scores] = await on('cpu', () => [
    lstmScores(shape, tensorsOf(shapes, values), cells, characters.rowsOf(cells)),
  ]);
  return scores.filter((_, i) => cells[i >> 2]);
}

function emitted({ shape, characters, weights: values }, cells) {
  const scores = new Float32Array(4 * cells.length);
  new LstmEmitter(shape, { ...values, alphabet: characters.characters }).score(cells, scores);
  return scores.filter((_, i) => cells[i >> 2]);
}

test.each(Object.keys(lstm.options.transfer.choices))(
  'inference gives the scores of TensorFlow.js: %s',
  async (transfer) => {
    const known = batchFor(TRAIN.slice(0, 3)).cells;
    const start = startOf({ languageModel: fileOf(known), transfer, width: 32 }, known);
    const { cells } = batchFor([...TRAIN.slice(0, 4), '𠮷', 'ＡＢ 12']);
    expect(errorOf(emitted(start, cells), await scoresOf(start, cells))).toBeLessThan(0.005);
  },
);

test('inference adds the linear path to the scores of TensorFlow.js', async () => {
  const request = smallRequest({ train: GOLD.slice(5, 40), preset: 'lstm', options: { width: 16 } });
  const file = decodeModel((await trainHere(request)).bytes);
  const { network: shape, sections } = file;
  const { cells } = batchOf(examplesOf(GOLD.slice(0, 5)), REACH);
  const scores = new Float32Array(4 * cells.length);
  loadLstm(file, new Vocabulary(file)).score(cells, scores);
  const found = scores.filter((_, i) => cells[i >> 2]);

  const features = loadFeatures(new Vocabulary(file), shape.tables, 0, sections);
  features.findWords(cells);
  features.findGrams();
  features.sum();
  const linear = features.scores.view.subarray(4 * REACH).filter((_, i) => cells[i >> 2]);
  const own = await scoresOf(
    { shape, characters: new CharacterRows(sections.alphabet), weights: sections },
    cells,
  );
  expect(
    errorOf(
      found,
      own.map((score, i) => score + linear[i]),
    ),
  ).toBeLessThan(0.005);
  expect(errorOf(found, own)).toBeGreaterThan(0.1);
});

test('a long line is scored in stretches, as if whole', async () => {
  const line = batchFor(TRAIN.slice(0, 100)).cells.filter(Boolean);
  const cells = Uint32Array.of(0, ...line, 0);
  expect(cells.length).toBeGreaterThan(2048);
  const start = startOf({ width: 16, layers: 1 }, cells);
  expect(errorOf(emitted(start, cells), await scoresOf(start, cells))).toBeLessThan(0.01);
});

test('fine-tuning starts from the states of the language model, each direction blind to the other', async () => {
  const [before, after] = ['猫 が 見た', '猫 が パン'].map((line) => batchFor([line]).cells);
  const start = startOf({ languageModel: fileOf([...before, ...after]) }, []);
  // Only the forward half of the top layer reaches the scores.
  start.weights['output.weights'].fill(0, 32 * 4);
  const [a, b] = [emitted(start, before), emitted(start, after)];
  expect(a.slice(0, 8)).toEqual(b.slice(0, 8));
  expect(errorOf(a.slice(8), b.slice(8))).toBeGreaterThan(0.1);
});

test('it learns soft labels', async () => {
  const texts = GOLD.slice(0, 6).map(({ text }) => text);
  const unsure = (text) => ({
    text,
    gaps: '|'.repeat(text.length - 1),
    chances: new Uint8Array(text.length - 1).fill(204),
  });
  const labels = new Map(texts.map((text) => [text, [unsure(text)]]));
  const student = { preset: 'lstm', options: { width: 16, layers: 1 }, train: [], epochs: 20 };
  const { bytes } = await trainHere(
    smallRequest({ kind: 'distil', teachers: [], words: [], texts, labels, ...student }),
  );
  const { network, sections } = decodeModel(bytes);
  const { cells } = batchFor(TRAIN.slice(0, 1));
  const scores = new Float32Array(4 * cells.length);
  new LstmEmitter(network, sections).score(cells, scores);
  // S has 0.8 × 0.8 and B has 0.8 × 0.2.
  expect(scores[4 * 9 + 3] - scores[4 * 9 + 2]).toBeCloseTo(Math.log(4), 0);
});
