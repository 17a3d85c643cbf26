import * as tf from '@tensorflow/tfjs-core';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { BLOCK } from '../../src/model/lexicon.ts';
import { TAG_TABLE, WordFeatures, wordKeys } from '../../src/model/networks/tagger/features.ts';
import { columnsOf, headsOf, taggerHeader, TAGS_PREFIX } from '../../src/model/networks/tagger/file.ts';
import { Tagger } from '../../src/model/networks/tagger/tagger.ts';
import { Vocabulary } from '../../src/model/vocabulary.ts';
import { denseNames } from '../../src/model/networks/window/shape.ts';
import { REACH, Table } from '../../src/model/networks/window/table.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { seededRandom } from '../../src/text/random.ts';
import { scoreTags } from '../../src/text/score.ts';
import { loadStockGradients } from '../../src/training/backends/index.ts';
import { runTraining } from '../../src/training/segmenter.ts';
import { headsLoss } from '../../src/training/networks/tagger/ops.ts';
import { runTagging } from '../../src/training/networks/tagger/run.ts';
import { denseShapes, windowNetwork } from '../../src/training/networks/window/network.ts';
import { madeUpTagged, tagsIn, toTagged } from './support.ts';

const all = madeUpTagged(230);
const [seen, unseen] = [all.slice(0, 200), all.slice(200)];
const usual = { seed: 1, backend: 'wasm' };
const quietly = () => {};
const segmenter = async (more = {}) =>
  (
    await runTraining(
      { ...usual, train: seen, dev: [], standard: 'custom', preset: 'fast', epochs: 8, ...more },
      quietly,
    )
  ).bytes;
const tagger = (model, tagged, more = {}) => runTagging({ ...usual, model, tagged, ...more }, quietly);
const scoreOf = (model) =>
  scoreTags(unseen.map(({ text, gaps, attributes }) => ({ gold: attributes, system: model.tag(text, gaps) })))
    .all;

let plain, bytes, model;
beforeAll(async () => {
  plain = await segmenter();
  bytes = await tagger(plain, seen);
  model = await loadModel(bytes);
});

test('the four heads are learnt, from neighbours too, and the cuts stay as they were', async () => {
  expect(scoreOf(model)).toBe(100);
  expect(tagsIn(model.tag('地図が猫を見た。', '-||||-|'))).toEqual([
    'N-subject',
    'K-case',
    'N-other',
    'K-case',
    'V past',
    'P',
  ]);
  const before = await loadModel(plain);
  expect(model.analyse(unseen[0].text)).toEqual(before.analyse(unseen[0].text));
  expect([before.hasTags, model.hasTags]).toEqual([false, true]);
  expect(() => before.tag('猫')).toThrow(/train --tags/);
});

test('inference gives the scores of the TensorFlow.js forward pass', async () => {
  const file = decodeModel(starterFor('juman'));
  const { sections } = file;
  const header = taggerHeader(sections);
  const words = '子猫 が 図書 館 の 庭 で ぐっすり 眠って いた 。'.split(' ');
  const inference = new Tagger(sections, new Vocabulary(file));
  inference.tag([...words, ...words].reverse());
  inference.tag(words);

  const vocabulary = new Vocabulary(file);
  const table = new Table(vocabulary, TAG_TABLE, header.width, sections[`${TAG_TABLE.name}.keys`]);
  table.load(sections);
  const features = new WordFeatures(vocabulary, table, header.width);
  features.find(words.map((word) => wordKeys(vocabulary, word)));
  features.sum();
  const heads = headsOf(header.combinations);
  const columns = columnsOf(heads);
  const size = [words.length, header.width];
  await loadStockGradients();
  await tf.setBackend('cpu');
  const expected = windowNetwork(
    header,
    denseShapes(header, columns).map((shape, i) =>
      tf.tensor(sections[TAGS_PREFIX + denseNames(header)[i]], shape),
    ),
    tf.tensor(features.input.view.slice(REACH * header.width, (REACH + words.length) * header.width), size),
    tf.zeros([words.length, columns]),
    header.dilations.map(() => tf.ones(size)),
  ).arraySync();

  const found = inference.heads.scores.view;
  const stride = found.length / BLOCK;
  const labelled = heads.flatMap(({ start, labels }) => labels.map((_, i) => start + i));
  const gaps = expected.flatMap((row, word) =>
    labelled.map((column) => Math.abs(row[column] - found[word * stride + column])),
  );
  expect(Math.max(...expected.flat())).toBeGreaterThan(5);
  expect(Math.max(...gaps)).toBeLessThan(0.05);
});

test('the same data and seed give the same bytes', async () => {
  const [a, b] = [await tagger(plain, seen, { epochs: 1 }), await tagger(plain, seen, { epochs: 1 })];
  expect(Buffer.compare(a, b)).toBe(0);
});

test('any text comes back whole, with a tag on all but blanks', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'猫がを見た。 \t𠮷😀aｶﾞ\u0000\u200d') }), (text) => {
      const words = model.tag(text);
      expect(words.map((word) => word.text).join('')).toBe(text);
      for (const word of words) expect(word.pos === undefined).toBe(/^[ \t]+$/.test(word.text));
    }),
  );
});

test('a text of several blocks is tagged evenly', () => {
  const { text, gaps, attributes } = unseen[0];
  const tags = tagsIn(model.tag(text.repeat(700), Array(700).fill(gaps).join('|')));
  const size = attributes.length;
  expect(tags).toHaveLength(700 * size);
  expect(tags.slice(size, -2 * size)).toEqual(tags.slice(2 * size, -size));
});

test('tags survive fine-tuning and a quick update, but not a change of word standard', async () => {
  const dictionary = { surfaces: ['地図'], classes: Int32Array.of(0), classNames: ['名詞'] };
  for (const more of [{ dictionary }, { fresh: [0] }])
    expect(scoreOf(await loadModel(await segmenter({ from: bytes, epochs: 1, ...more })))).toBe(100);
  expect((await loadModel(await segmenter({ from: bytes, epochs: 1, standard: 'unidic' }))).hasTags).toBe(
    false,
  );
});

test('a few partly tagged sentences add a label and take nothing away', async () => {
  const known = { ええ: { pos: 'I' }, 見た: { pos: 'V' }, '。': { pos: 'P' } };
  const partly = { ...toTagged('ええ 、 猫 を 見た 。', (word) => known[word]), gaps: '-|??|-|' };
  const tuned = await loadModel(await tagger(bytes, Array(10).fill(partly)));
  expect(tagsIn(tuned.tag(partly.text, '-||||-|'))).toEqual(['I', 'P', 'N-other', 'K-case', 'V past', 'P']);
  expect(scoreOf(tuned)).toBeGreaterThan(98);
});

test('another tag set replaces the old one whole', async () => {
  const other = await loadModel(await tagger(bytes, [toTagged('猫 が', () => ({ pos: '語' }))]));
  expect(new Set(tagsIn(other.tag(unseen[0].text)))).toEqual(new Set(['語']));
});

test('the fused loss and its gradient are those of the stock ops', async () => {
  await loadStockGradients();
  const random = seededRandom(1);
  const scores = Float32Array.from({ length: 3 * 12 }, () => 6 * random());
  const results = [];
  for (const backend of ['cpu', 'wasm']) {
    await tf.setBackend(backend);
    const lossOf = (x) => headsLoss(x, Int32Array.of(3, 7, -1, -1, 0, -1), [4, 8]);
    const { value, grad } = tf.valueAndGrad(lossOf)(tf.tensor(scores, [3, 12]));
    results.push([...value.dataSync(), ...grad.dataSync()]);
  }
  expect(results[1]).toEqual(results[0].map((value) => expect.closeTo(value, 3)));
});
