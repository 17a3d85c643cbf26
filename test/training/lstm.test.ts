import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { fromWords, wordsOf } from '../../src/text/gaps.ts';
import { halveOnPlateau } from '../../src/training/core/schedule.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { scratch } from '../support/scratch.ts';
import { f1Of, GOLD, HELD, partly, prepareText, smallRequest } from '../support/training.ts';

const trained = (options, more = {}, report = undefined) =>
  trainHere(smallRequest({ preset: 'lstm', options, ...more }), report);

let languageModel, base, plain;
beforeAll(async () => {
  const text = prepareText(
    join(scratch(), 'cells'),
    GOLD.map(({ text }) => text),
  );
  const request = { kind: 'pretrain', text, width: 32, epochs: 15, seed: 1, backend: 'auto' };
  languageModel = (await trainHere(request)).bytes;
  base = await trained({ languageModel });
  plain = await trained({ width: 16 }, { epochs: 1, train: GOLD.slice(0, 5) });
});

const differs = (bytes, name) =>
  decodeModel(languageModel).sections[name].some(
    (value, i) => value !== decodeModel(bytes).sections[name][i],
  );

test.each([
  ['embeddings', 1, 60],
  ['features', 1, 60],
  ['joined', 1, 60],
  ['embeddings', 2, 60],
  ['fine-tune', 1, 90],
  ['fine-tune', 2, 90],
])('%s with %i layers reaches F1 %i, and leaves alone what is frozen', async (transfer, layers, floor) => {
  const { bytes } = await trained({ languageModel, transfer, layers, width: 32 });
  expect(await f1Of({ bytes })).toBeGreaterThan(floor);
  expect(differs(bytes, 'characters')).toBe(transfer === 'fine-tune');
  expect(differs(bytes, 'layer0.forward.weights')).toBe(
    transfer === 'fine-tune' || transfer === 'embeddings',
  );
  expect(tf.memory().numTensors).toBe(0);
});

test('with little gold, pretraining beats the same network from scratch', async () => {
  const few = (options) => trained({ ...options, charactersOnly: true }, { train: GOLD.slice(0, 6) });
  expect(await f1Of(await few({ languageModel }))).toBeGreaterThan(await f1Of(await few({ width: 32 })));
});

test('it has tables unless it is to read characters only, and then says that a dictionary is unused', async () => {
  const withTables = decodeModel(plain.bytes).network;
  expect(withTables.tables.map(({ source }) => source)).toContain('dictionary');
  const notes = [];
  const dictionary = { surfaces: ['鰹節'], classes: Int32Array.of(-1), classNames: [] };
  const { bytes } = await trained(
    { width: 16, charactersOnly: true },
    { epochs: 1, train: GOLD.slice(0, 5), dictionary },
    ({ text }) => text && notes.push(text.en),
  );
  expect(decodeModel(bytes).network).toEqual({ ...withTables, tables: undefined });
  expect(notes.join()).toMatch(/dictionary does not affect/);
});

test('partial annotation teaches, and unknown gaps do not count as joined', async () =>
  expect(await f1Of(await trained({ languageModel }, { train: GOLD.map(partly) }))).toBeGreaterThan(87));

test('the rate halves after three epochs without a lower dev loss, and training stops at the least', () => {
  const schedule = halveOnPlateau({ epochs: 60, patience: 3, least: 0.25 });
  const losses = [5, 6, 6, 4, 4, 5, 5, 5, 5, 5];
  const factors = losses.map((_, i) => schedule(10 * (i + 1), 600, losses.slice(0, i + 1)));
  expect(factors).toEqual([1, 1, 1, 1, 1, 1, 0.5, 0.5, 0.5, 0]);
  expect(schedule(0, 600, [])).toBeCloseTo(0.3);
});

test('with dev and no number of epochs, it stops early and keeps the best epoch', async () => {
  const events = [];
  // Dev has another standard, so that its loss soon stops falling.
  const dev = GOLD.slice(100, 200).map(({ text }) => fromWords([...text.slice(0, 8)]));
  const more = { train: GOLD.slice(0, 6), dev, epochs: undefined };
  const { epochs } = await trained({ width: 16, layers: 1 }, more, (event) => events.push(event));
  const scores = events.flatMap(({ devF1 }) => devF1 ?? []);
  expect(scores.length).toBeGreaterThan(18);
  expect(scores.length).toBeLessThan(events[0].epochs);
  expect(epochs).toBe(scores.indexOf(Math.max(...scores)) + 1);
});

test('a quick update learns a correction, new characters included, and keeps the rest', async () => {
  const correction = fromWords('昨日 、 鰹節 削り器 が 台所 で 見つかった 。'.split(' '));
  expect(await f1Of(base, [correction])).toBeLessThan(100);
  const more = { from: base.bytes, train: [...GOLD, correction], changed: [GOLD.length], epochs: undefined };
  const update = await trainHere(smallRequest({ kind: 'update', ...more }));
  expect(decodeModel(update.bytes).info.preset).toBe('lstm');
  expect(await f1Of(update, [correction])).toBe(100);
  expect(await f1Of(update)).toBeGreaterThan(90);
});

test('a text is cut the same alone and among others, and a long line is cut like its sentences', async () => {
  const model = await loadModel(base.bytes);
  const texts = ['', '猫', ...HELD.map(({ text }) => text)];
  expect(model.cutAll(texts)).toEqual(texts.map((text) => model.analyse(text).gaps));
  const words = model.segment(GOLD.map(({ text }) => text).join(''));
  expect(words.length / GOLD.flatMap(wordsOf).length).toBeCloseTo(1, 1);
});

test('options that would be ignored are refused, and so is the wrong kind of file', async () => {
  const { bytes } = plain;
  for (const [options, more, message] of [
    [{ languageModel }, { preset: 'fast' }, /choose the lstm preset/],
    [{ charactersOnly: true }, { preset: 'fast' }, /choose the lstm preset/],
    [{ transfer: 'features' }, {}, /no language model to transfer/],
    [{ width: 20 }, {}, /multiple of 16/],
    [{ languageModel, width: 64 }, {}, /2 of width 32/],
    [{ languageModel }, { from: bytes }, /keeps its own network/],
    [{}, { from: bytes, preset: 'paper' }, /cannot be fine-tuned as paper/],
    [{ languageModel: bytes }, {}, /no language model/],
  ]) {
    await expect(trained(options, more)).rejects.toThrow(message);
  }
  await expect(loadModel(languageModel)).rejects.toThrow(/cannot segment/);
});
