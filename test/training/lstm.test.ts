import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { fromWords, unknownGaps, wordsOf } from '../../src/text/gaps.ts';
import { runPretraining } from '../../src/training/semi-supervised/pretrain.ts';
import { TextWriter } from '../../src/training/semi-supervised/text-file.ts';
import { plateauRule } from '../../src/training/networks/lstm/early-stopping.ts';
import { runTraining } from '../../src/training/segmenter.ts';
import { scratch } from '../support/scratch.ts';
import { madeUpLines } from '../support/lines.ts';

const all = madeUpLines(1000).map((line) => fromWords(line.split(' ')));
const [train, dev] = [all.slice(0, 100), all.slice(100, 200)];
let languageModel;

beforeAll(async () => {
  const folder = scratch();
  const writer = new TextWriter(join(folder, 'cells'));
  for (const { text } of all.slice(200)) writer.add(text);
  const request = { text: writer.finish(), checkpoint: join(folder, 'checkpoint'), width: 32, epochs: 20 };
  writer.close();
  languageModel = (await runPretraining(request, () => {})).bytes;
});

async function trained(more, report = () => {}) {
  const request = { train, dev: [], standard: 'custom', preset: 'lstm', seed: 1, backend: 'auto', epochs: 6 };
  const result = await runTraining({ ...request, ...more }, report);
  return { ...result, model: await loadModel(result.bytes) };
}

const right = (model) =>
  model.cutAll(dev.map(({ text }) => text)).filter((gaps, i) => gaps === dev[i].gaps).length;
const differs = (bytes, name) =>
  decodeModel(languageModel).sections[name].some(
    (value, i) => value !== decodeModel(bytes).sections[name][i],
  );

test.each([
  ['embeddings', 1],
  ['features', 1],
  ['joined', 1],
  ['embeddings', 2],
  ['fine-tune', 1],
  ['fine-tune', 2],
])('%s with %i layers learns, and leaves alone what is frozen', async (transfer, layers) => {
  const { model, bytes } = await trained({ languageModel, transfer, layers, width: 32, epochs: 12 });
  expect(right(model)).toBeGreaterThan(transfer === 'fine-tune' && layers === 1 ? 70 : 90);
  expect(differs(bytes, 'characters')).toBe(transfer === 'fine-tune');
  expect(differs(bytes, 'layer0.forward.weights')).toBe(
    transfer === 'fine-tune' || transfer === 'embeddings',
  );
});

test('with little gold, pretraining beats the same network from scratch', async () => {
  const few = { train: train.slice(0, 12), epochs: 8, charactersOnly: true };
  const [tuned, plain] = [await trained({ ...few, languageModel }), await trained({ ...few, width: 32 })];
  expect(right(tuned.model)).toBeGreaterThan(right(plain.model));
});

test('it has tables unless it is to read characters only, and then says that a dictionary is unused', async () => {
  const withTables = decodeModel((await trained({ width: 16, epochs: 1 })).bytes).network;
  expect(withTables.tables.map(({ source }) => source)).toContain('dictionary');
  const notes = [];
  const dictionary = { surfaces: ['鰹節'], classes: Int32Array.of(-1), classNames: [] };
  const { bytes } = await trained(
    { width: 16, epochs: 1, charactersOnly: true, dictionary },
    ({ text }) => text && notes.push(text.en),
  );
  expect(decodeModel(bytes).network).toEqual({ ...withTables, tables: undefined });
  expect(notes.join()).toMatch(/dictionary does not affect/);
});

test('partial annotation teaches, and unknown gaps do not count as joined', async () => {
  const partial = all.slice(200, 500).map(({ text, gaps }, n) => ({
    text,
    gaps: [...gaps].map((gap, i) => ((i + n) % 3 ? unknownGaps(text)[i] : gap)).join(''),
  }));
  expect(right((await trained({ train: partial, languageModel, epochs: 15 })).model)).toBeGreaterThan(90);
});

test('the rate halves after three epochs without a lower dev loss, and training stops at 0.0001', () => {
  const next = plateauRule(0.0004);
  expect([5, 6, 6, 4, 4, 5, 5, 5, 5, 5].map(next)).toEqual([1, 1, 1, 1, 1, 1, 0.5, 0.5, 0.5, 0]);
});

test('with dev and no number of epochs, it stops early and keeps the best epoch', async () => {
  const events = [];
  // Dev has another standard, so that its loss soon stops falling.
  const other = dev.map(({ text }) => fromWords([...text]));
  const request = { train: train.slice(0, 6), dev: other, width: 16, layers: 1, epochs: undefined };
  const { epochs } = await trained(request, (event) => events.push(event));
  const scores = events.flatMap(({ devF1 }) => devF1 ?? []);
  expect(scores.length).toBeGreaterThan(18);
  expect(scores.length).toBeLessThan(events[0].epochs);
  expect(epochs).toBe(scores.indexOf(Math.max(...scores)) + 1);
});

test('a quick update learns a correction, new characters included, and keeps the rest', async () => {
  const { bytes, model } = await trained({ languageModel });
  const words = ['昨日', '、', '鰹節', '削り器', 'が', '台所', 'で', '地図', 'を', '見た', '。'];
  const correction = fromWords(words);
  expect(model.analyse(correction.text).gaps).not.toBe(correction.gaps);
  const update = await trained({
    from: bytes,
    train: [...train, correction],
    fresh: [100],
    preset: 'fast',
    epochs: undefined,
  });
  expect(update.model.info.preset).toBe('lstm');
  expect(wordsOf({ text: correction.text, gaps: update.model.analyse(correction.text).gaps })).toEqual(words);
  expect(right(update.model)).toBeGreaterThan(right(model) - 3);
});

test('a text is cut the same alone and among others, and a long line is cut like its sentences', async () => {
  const { model } = await trained({ languageModel });
  const texts = ['', '猫', ...dev.map(({ text }) => text)];
  expect(model.cutAll(texts)).toEqual(texts.map((text) => model.analyse(text).gaps));
  const words = model.segment(all.map(({ text }) => text).join(''));
  expect(words.length / all.flatMap(wordsOf).length).toBeCloseTo(1, 1);
});

test('options that would be ignored are refused, and so is the wrong kind of file', async () => {
  const { bytes } = await trained({ width: 16, epochs: 1 });
  for (const [more, message] of [
    [{ preset: 'fast', languageModel }, /choose the lstm preset/],
    [{ preset: 'fast', charactersOnly: true }, /choose the lstm preset/],
    [{ transfer: 'features' }, /no language model to transfer/],
    [{ width: 20 }, /multiple of 16/],
    [{ languageModel, width: 64 }, /2 of width 32/],
    [{ languageModel, from: bytes }, /keeps its own network/],
    [{ languageModel: bytes }, /no language model/],
  ]) {
    await expect(trained(more)).rejects.toThrow(message);
  }
  await expect(loadModel(languageModel)).rejects.toThrow(/cannot segment/);
});
