import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadPaper, mapWeights, SEPARATORS, weightShapes } from '../../src/model/networks/paper/emitter.ts';
import { Alphabet, rowOf, typeOf } from '../../src/model/networks/paper/symbols.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { seededRandom } from '../../src/text/random.ts';
import { startBackend, loadStockGradients } from '../../src/training/backends/index.ts';
import { paperScores } from '../../src/training/networks/paper/network.ts';
import { batchOf, examplesOf } from '../../src/training/core/examples.ts';
import { bmesLoss } from '../../src/training/core/ops.ts';
import { TRAIN } from '../support/sentences.ts';
import { partly, relativeError } from '../support/training.ts';

const batch = (sentences) => batchOf(examplesOf(sentences), SEPARATORS);
const sentencesOf = (lines) => lines.map((line) => fromWords(line.split(' ')));
const SENTENCES = sentencesOf([...TRAIN.slice(0, 6), '猫', 'ＰＣ が 2 台 と 𠮷 野家']);
// The later sentences hold characters that it lacks.
const alphabet = new Alphabet(Uint32Array.from(new Set(batch(SENTENCES.slice(0, 4)).cells.filter(Boolean))));

beforeAll(async () => {
  await loadStockGradients();
  await startBackend('wasm');
});

test('there are eight types, and marks for the start and the end', () => {
  const symbols = alphabet.symbolsOf(batch(sentencesOf(['をカｶー漢一𠮷７7Ａz、😀'])).cells);
  expect(symbols.subarray(2, -2).map(typeOf).join('')).toBe('66' + '0111222334455' + '77');
  expect([symbols[2], symbols.at(-3), symbols.at(-5)].map(rowOf)).toEqual([1, 2, 0]);
});

describe.each([
  [100, 10],
  [100, 0],
  [10, 5],
  [12, 20],
])('at widths %i + %i', (characterWidth, typeWidth) => {
  const widths = { characterWidth, typeWidth };
  const shapes = weightShapes(widths, alphabet.characters.length);
  const random = seededRandom(1);
  const values = mapWeights(shapes, ([rows, columns = 1], name) =>
    new Float32Array(rows * columns).map(
      () => (2 * random() - 1) * (name[0] === 'w' ? 2.5 / Math.sqrt(rows) : 1),
    ),
  );
  const tensors = () => mapWeights(shapes, (shape, name) => tf.tensor(values[name], shape));

  /** The paper's equations (1) to (4), for one window. */
  function scoreWindow(window) {
    const row = (table, index, width) => [...(table ?? []).slice(index * width, (index + 1) * width)];
    const affine = (input, weights, bias) =>
      [...bias].map((sum, j) => input.reduce((total, x, i) => total + x * weights[i * bias.length + j], sum));
    let nodes = window.map((symbol) => [
      ...row(values.characters, rowOf(symbol), characterWidth),
      ...row(values.types, typeOf(symbol), typeWidth),
    ]);
    while (nodes.length > 1) {
      nodes = nodes
        .slice(1)
        .map((right, j) => affine([...nodes[j], ...right], values.w1, values.b1).map(Math.tanh));
    }
    return affine(nodes[0], values.w2, values.b2);
  }

  test('the O(kn) form over a batch equals the window-by-window form over each sentence', async () => {
    await tf.setBackend('cpu');
    const { cells, starts } = batch(SENTENCES);
    const scores = paperScores(tensors(), alphabet.symbolsOf(cells)).arraySync();
    SENTENCES.forEach((sentence, index) => {
      const alone = [...alphabet.symbolsOf(batch([sentence]).cells).subarray(2, -2)];
      for (let i = 0; i + 5 <= alone.length; i++) {
        expect(relativeError(scores[starts[index] - 2 + i], scoreWindow(alone.slice(i, i + 5)))).toBeLessThan(
          1e-5,
        );
      }
    });
  });

  test('the inference kernel gives the scores of TensorFlow.js, wherever a sentence stands', async () => {
    await tf.setBackend('cpu');
    const sections = { ...values, alphabet: alphabet.characters, transitions: new Uint32Array(16) };
    const emitter = loadPaper({ network: { kind: 'paper', ...widths }, sections });
    const score = ({ cells }) => {
      const scores = new Float32Array(4 * cells.length);
      emitter.score(cells, scores);
      return scores.subarray(8, -8);
    };
    const long = batch([...sentencesOf(TRAIN.slice(0, 80)), ...SENTENCES]);
    expect(long.cells.length).toBeGreaterThan(2048);
    const wanted = paperScores(tensors(), alphabet.symbolsOf(long.cells)).dataSync();
    const found = score(long);
    expect(found).toHaveLength(wanted.length);
    expect(Math.max(...found.map((value, i) => Math.abs(value - wanted[i])))).toBeLessThan(0.003);
    const alone = score(batch(SENTENCES)).subarray(8);
    expect(found.subarray(-alone.length)).toEqual(alone);
  });

  test('the fused kernels give the loss and gradients of the stock ops, with partial annotation', async () => {
    const sentences = SENTENCES.slice(-3);
    const { cells, allowed } = batch(
      sentences.map((sentence, i) => (i % 2 ? sentence : partly(sentence, i))),
    );
    const on = async (backend) => {
      await tf.setBackend(backend);
      const lossOf = (...weights) => {
        const named = mapWeights(shapes, (_shape, _name, i) => weights[i]);
        return bmesLoss([paperScores(named, alphabet.symbolsOf(cells))], {
          allowed: allowed.subarray(8, -8),
        });
      };
      const { value, grads } = tf.valueAndGrads(lossOf)(Object.values(tensors()));
      return [value, ...grads].map((tensor) => tensor.dataSync());
    };
    const [found, wanted] = [await on('wasm'), await on('cpu')];
    expect(found).toHaveLength(typeWidth ? 7 : 6);
    wanted.forEach((tensor, i) => expect(relativeError(found[i], tensor), `tensor ${i}`).toBeLessThan(0.002));
  });
});
