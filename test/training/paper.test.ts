import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { loadPaper } from '../../src/model/networks/paper/emitter.ts';
import { trainProject, updateModel } from '../../src/studio/models/train-project.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { TRAIN } from '../support/sentences.ts';
import { asFile, kireme, newStudio } from '../support/studio.ts';
import { f1Of, GOLD, HELD, partly, sameBytes as same, smallRequest } from '../support/training.ts';

function train({ variant, characterWidth, typeWidth, ...more } = {}, report = undefined) {
  const options = { variant, characterWidth, typeWidth };
  return trainHere(smallRequest({ preset: 'paper', epochs: 15, dev: HELD, options, ...more }), report);
}
const cut = async ({ bytes }, text) => (await loadModel(bytes)).analyse(text).gaps;

let base;
beforeAll(async () => void (base = await train()));

test("it learns with the paper's settings, and leaves no tensor behind", async () => {
  expect(base).toMatchObject({
    options: { variant: 'scaling', characterWidth: 100, typeWidth: 10 },
    theta: 0.25,
  });
  expect(await f1Of(base)).toBeGreaterThan(78);
  expect(tf.memory().numTensors).toBe(0);
});

test('the same seed gives the same bytes, and another seed others', async () => {
  expect(same(await train({ epochs: 1 }), await train({ epochs: 1 }))).toBe(true);
  expect(same(await train({ epochs: 1 }), await train({ epochs: 1, seed: 2 }))).toBe(false);
});

test('char has no types, and only scaling trains the unknown character', async () => {
  for (const variant of ['char', 'type', 'scaling']) {
    const [first, second] = [await train({ variant, epochs: 1 }), await train({ variant, epochs: 2 })].map(
      ({ bytes }) => decodeModel(bytes).sections,
    );
    expect('types' in first).toBe(variant !== 'char');
    expect(Math.abs(first.characters[0] - second.characters[0]) > 1e-7).toBe(variant === 'scaling');
  }
});

test('it learns from sentences that are all partly annotated', async () => {
  expect(await f1Of(await train({ train: GOLD.map(partly) }))).toBeGreaterThan(70);
});

test('transition probabilities come from the decided gaps of the training data', async () => {
  // B M E S, B E B E, and a sentence in which no two tags in a row are settled.
  const sentences = [
    fromWords(['りんご', 'だ']),
    fromWords(['今朝', '見た']),
    { text: '猫が鳴く', gaps: '?|?' },
  ];
  const file = decodeModel((await train({ train: sentences, epochs: 1 })).bytes);
  const [M, E, B, S] = [0, 1, 2, 3];
  const { transitions } = loadPaper(file);
  for (const [from, to, probability] of [
    [B, E, 3 / 5],
    [B, M, 2 / 5],
    [M, E, 2 / 3],
    [E, S, 1 / 2],
    [S, B, 1 / 2],
  ]) {
    expect(Math.exp(transitions[4 * from + to])).toBeCloseTo(probability);
  }
});

const CORRECTION = fromWords('今朝 、 鯨 飲馬 食 が 公園 で 地図 を 見た 。'.split(' '));

test.each([
  ['fine-tuning', { epochs: 60 }],
  ['a quick update', { epochs: undefined, kind: 'update', changed: [5] }],
])('%s learns new characters and keeps the rest', async (_, more) => {
  expect(await cut(base, CORRECTION.text)).not.toBe(CORRECTION.gaps);
  const model = await train({ from: base.bytes, train: [...GOLD.slice(0, 5), CORRECTION], ...more });
  expect(await cut(model, CORRECTION.text)).toBe(CORRECTION.gaps);
  expect(await f1Of(model)).toBeGreaterThan(72);
});

test.each([
  [{ preset: 'fast', variant: 'char' }, /choose the paper preset/],
  [{ variant: 'char', typeWidth: 5 }, /no type embedding/],
  [{ variant: 'type', theta: 0.1 }, /without UNK scaling/],
  [{ search: 'theta', dev: [] }, /dev split, which has no complete gold/],
  [{ search: 'theta', theta: 0.1 }, /nothing to search/],
  [{ search: 'theta', variant: 'type' }, /nothing to search/],
  [{ search: 'widths', preset: 'fast' }, /nothing to search/],
])('%j is refused', (more, message) => expect(train(more)).rejects.toThrow(message));

test('fine-tuning refuses other widths', () =>
  expect(train({ from: base.bytes, characterWidth: 50 })).rejects.toThrow(/100 \+ 10/));

test.each([
  [{ search: 'theta', preset: 'fast' }, 7],
  [{ search: 'widths', variant: 'char' }, 5],
  [{ search: 'all', characterWidth: 20 }, 7 + 4],
  [{ search: 'all' }, 7 + 20],
])('%j tries %i values, and keeps the best model on dev', async (more, trials) => {
  const events = [];
  const brief = { ...more, train: GOLD.slice(0, 3), epochs: 3, dev: HELD.slice(0, 10) };
  const model = await train(brief, (event) => events.push(event));
  const of = (wanted) => events.filter(({ type }) => type === wanted);
  expect(of('start')).toMatchObject([{ trials, epochs: 3 * trials }]);
  expect(of('point').at(-1).epoch).toBeCloseTo(3 * trials);
  const scores = of('note')
    .slice(0, -1)
    .map(({ text }) => Number(/F1 (.*)/.exec(text.en)[1]));
  expect(scores).toHaveLength(trials);
  expect(new Set(scores).size).toBeGreaterThan(1);
  expect(await f1Of(model, brief.dev)).toBeCloseTo(Math.max(...scores), 1);
  const { theta, options } = model;
  expect(same(model, await train({ ...brief, search: undefined, theta, options }))).toBe(true);
});

test('the command line passes the options on, and the studio updates a paper model in use', async () => {
  const { path, project, add, decide } = newStudio();
  add({ 'a.txt': asFile(TRAIN.slice(0, 30)) }, { format: 'words', split: 'train' });
  const options = '--preset paper --variant type --character-width 30 --type-width 5 --epochs 2 --json';
  const { settings } = JSON.parse(kireme(['train', path, ...options.split(' ')]).stdout);
  expect(settings).toMatchObject({ variant: 'type', characterWidth: 30, typeWidth: 5, theta: 0 });
  add({ 'b.txt': `${CORRECTION.text}\n` }, { split: 'train' });
  decide(31, CORRECTION.gaps);
  expect((await updateModel(project)).record).toMatchObject({
    activated: true,
    settings: { preset: 'paper', theta: 0 },
  });
  expect((await trainProject(project, { from: 'current', epochs: 1 })).record.settings.characterWidth).toBe(
    30,
  );
});
