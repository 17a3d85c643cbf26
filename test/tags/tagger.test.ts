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
import { REACH, Table } from '../../src/model/networks/window/table.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { seededRandom } from '../../src/text/random.ts';
import { scoreTags } from '../../src/text/score.ts';
import { loadStockGradients } from '../../src/training/backends/index.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { headsLoss } from '../../src/training/networks/tagger/ops.ts';
import { windowScores, windowShapes } from '../../src/training/networks/window/network.ts';
import { GOLD, HELD, smallRequest } from '../support/training.ts';
import { tagsIn, toTagged, withStarterTags } from './support.ts';

const [seen, unseen] = [await withStarterTags(GOLD), await withStarterTags(HELD)];
const segmenter = async (more) => (await trainHere(smallRequest(more))).bytes;
const tagger = async (model, train, more = {}) =>
  (await trainHere({ kind: 'tagger', model, train, seed: 1, backend: 'wasm', ...more })).bytes;
const scoreOf = (model) =>
  scoreTags(unseen.map(({ text, gaps, attributes }) => ({ gold: attributes, system: model.tag(text, gaps) })))
    .all;

let plain, bytes, model;
beforeAll(async () => {
  plain = await segmenter();
  bytes = await tagger(plain, seen, { epochs: 12 });
  model = await loadModel(bytes);
});

test('the four heads are learnt, and the cuts stay as they were', async () => {
  expect(scoreOf(model)).toBeGreaterThan(82);
  const [particle, verb] = ['庭 で 遊ぶ 。', '雨 が 降った 。'].map((line) => toTagged(line));
  expect(tagsIn(model.tag(particle.text, particle.gaps))[1]).toBe('助詞-格助詞');
  expect(tagsIn(model.tag(verb.text, verb.gaps))[2]).toBe('動詞 タ形');
  const before = await loadModel(plain);
  expect(model.analyse(unseen[0].text)).toEqual(before.analyse(unseen[0].text));
  expect([before.hasTags, model.hasTags]).toEqual([false, true]);
  expect(() => before.tag('猫')).toThrow(/train --tags/);
});

test('a word takes its tag from its neighbours too', async () => {
  const [subject, object] = ['猫 が 地図 を 見た 。', '猫 を 地図 が 見た 。'].map((line) => toTagged(line));
  const { tag } = await loadModel(await tagger(plain, [subject, object]));
  expect([subject, object].map(({ text, gaps }) => tag(text, gaps)[0].pos)).toEqual(['N-subject', 'N-other']);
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
  const network = { ...header, outputs: columns, prefix: TAGS_PREFIX, inputDropout: 0, layerDropout: 0 };
  const tensors = {
    input: tf.tensor(
      features.input.view.slice(REACH * header.width, (REACH + words.length) * header.width),
      size,
    ),
  };
  for (const [name, shape] of Object.entries(windowShapes(network)))
    tensors[name] = tf.tensor(sections[name], shape);
  const expected = windowScores(
    network,
    tensors,
    new Uint32Array(words.length).fill(1),
    seededRandom(1),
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
  for (const more of [{ dictionary }, { kind: 'update', changed: [0] }])
    expect(scoreOf(await loadModel(await segmenter({ from: bytes, epochs: 1, ...more })))).toBeCloseTo(
      scoreOf(model),
      0,
    );
  expect((await loadModel(await segmenter({ from: bytes, epochs: 1, standard: 'unidic' }))).hasTags).toBe(
    false,
  );
});

test('a few partly tagged sentences add a label and keep the others', async () => {
  const known = { ええ: { pos: '相づち' }, 見た: { pos: '動詞' }, '。': { pos: '特殊-句点' } };
  const partly = { ...toTagged('ええ 、 猫 を 見た 。', (word) => known[word]), gaps: '-|??|-|' };
  const tuned = await loadModel(await tagger(bytes, Array(10).fill(partly)));
  const [before, after] = [model, tuned].map(({ tag }) => tagsIn(tag(partly.text, '-||||-|')));
  expect(after).toEqual(['相づち', ...before.slice(1)]);
  expect(after[4]).toBe('動詞 タ形');
  expect(scoreOf(tuned)).toBeGreaterThan(79);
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
    const lossOf = (x) => headsLoss([x], { targets: Int32Array.of(3, 7, -1, -1, 0, -1), sizes: [4, 8] });
    const { value, grad } = tf.valueAndGrad(lossOf)(tf.tensor(scores, [3, 12]));
    results.push([...value.dataSync(), ...grad.dataSync()]);
  }
  expect(results[1]).toEqual(results[0].map((value) => expect.closeTo(value, 3)));
});
