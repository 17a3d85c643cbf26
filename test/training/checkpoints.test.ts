import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, expect, test } from 'vitest';
import { fromWords, mapGaps } from '../../src/text/gaps.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { checkpointFiles, removeCheckpoint } from '../../src/training/index.ts';
import { DESCRIPTORS, PRESETS } from '../../src/training/presets.ts';
import { scratch } from '../support/scratch.ts';
import { f1Of, GOLD, HELD, prepareText, sameBytes, smallRequest } from '../support/training.ts';

const [train, dev] = [GOLD.slice(0, 4), HELD.slice(0, 8)];
const texts = GOLD.slice(100).map(({ text }) => text);
const optionsOf = (preset) => ('width' in DESCRIPTORS[preset].options ? { width: 16, layers: 1 } : {});
const brief = (more) => smallRequest({ train, dev, epochs: 4, ...more });
let model;
beforeAll(async () => {
  model = (await trainHere(brief())).bytes;
});

const REQUESTS = {
  ...Object.fromEntries(
    PRESETS.map((preset) => [preset, () => brief({ preset, options: optionsOf(preset) })]),
  ),
  'the best epoch': () => brief({ keepBest: true }),
  'an update': () => brief({ kind: 'update', from: model, changed: [0], train: GOLD.slice(0, 30) }),
  'a search': () => brief({ preset: 'tiny', search: 'theta', epochs: 1 }),
  distillation: () =>
    brief({
      kind: 'distil',
      preset: 'tiny',
      teachers: [model],
      words: [],
      texts,
      labels: new Map(),
      epochs: 1,
    }),
  'self-training': () => brief({ kind: 'self-train', texts, epochs: 2 }),
  pretraining: () => ({
    ...{ kind: 'pretrain', text: prepareText(join(scratch(), 'cells'), texts), keepBest: true },
    ...{ layers: 1, width: 16, epochs: 4, seed: 1, backend: 'wasm' },
  }),
};

async function run(request) {
  const events = [];
  const result = await trainHere(request, (event) => events.push(event));
  const notes = events.flatMap(({ text }) => text?.en ?? []).join('\n');
  return { ...result, notes, points: events.filter(({ type }) => type === 'point') };
}

/** Stops a run once half of its epochs are done. */
function stopHalfway(request) {
  let half;
  const stopped = trainHere(request, ({ type, epoch, epochs }) => {
    if (type === 'start') half = epochs / 2;
    if (epoch >= half) throw new Error('stopped');
  });
  return expect(stopped).rejects.toThrow('stopped');
}

const saving = () => ({ checkpoint: join(scratch(), 'run.checkpoint'), checkpointSeconds: 0 });

test.each(Object.keys(REQUESTS))('%s resumes, and ends as if it never stopped', async (name) => {
  const [whole, settings] = [await run(REQUESTS[name]()), saving()];
  await stopHalfway({ ...REQUESTS[name](), ...settings });
  const resumed = await run({ ...REQUESTS[name](), checkpoint: settings.checkpoint });
  expect(resumed.notes).toMatch(/Resuming from the checkpoint at [5-9]\d%/);
  expect(resumed.points[0].epoch).toBeGreaterThan(whole.points.at(-1).epoch / 2);
  expect(sameBytes(resumed, whole)).toBe(true);
  expect(tf.memory().numTensors).toBe(0);
  removeCheckpoint(settings.checkpoint);
  expect(readdirSync(join(settings.checkpoint, '..'))).toEqual([]);
});

test('a checkpoint of other gold, or a damaged one, is not used, and a quick run writes none', async () => {
  const settings = saving();
  await stopHalfway(brief(settings));
  const other = brief({
    train: [...train.slice(1), fromWords([train[0].text])],
    checkpoint: settings.checkpoint,
  });
  const wanted = await run({ ...other, checkpoint: undefined });
  for (const bytes of [readFileSync(settings.checkpoint), 'damaged']) {
    writeFileSync(settings.checkpoint, bytes);
    const again = await run({ ...other, checkpointSeconds: Infinity });
    expect([again.notes, sameBytes(again, wanted)]).toEqual([expect.stringMatching(/starts afresh/), true]);
  }
  const { checkpoint } = saving();
  await run(brief({ checkpoint, checkpointSeconds: Infinity }));
  expect(checkpointFiles(checkpoint)).toEqual([]);
});

test('the epoch that is best on dev is kept, with the score that it had', async () => {
  // Dev has another standard, so that training makes it worse. The finished model also has rules for digits and Latin
  // letters, which the epochs' scores leave out.
  const other = dev
    .filter(({ text }) => !/[\p{N}\p{sc=Latin}ー]/u.test(text))
    .map(({ text }) => fromWords([...text]));
  const result = await run(brief({ dev: other, epochs: 8, keepBest: true }));
  const scores = result.points.flatMap(({ devF1 }) => devF1 ?? []);
  expect(scores).toHaveLength(8);
  expect(Math.max(...scores)).toBeGreaterThan(scores.at(-1));
  expect(result.epochs).toBe(scores.indexOf(Math.max(...scores)) + 1);
  expect(await f1Of(result, other)).toBeCloseTo(Math.max(...scores), 0);
});

test.each(PRESETS)('%s keeps an early epoch where dev contradicts the gold', async (preset) => {
  const other = train.map(({ text, gaps }) => ({
    text,
    gaps: mapGaps(gaps, (gap) => (gap === '|' ? '-' : '|')),
  }));
  const request = brief({ preset, options: optionsOf(preset), dev: other, epochs: 8 });
  const [best, last] = [await run({ ...request, keepBest: true }), await run(request)];
  expect(best.epochs).toBeLessThan(8);
  expect(sameBytes(best, last)).toBe(false);
});

test('pretraining can keep its best too', async () => {
  // So little text is soon learnt by heart.
  const text = prepareText(join(scratch(), 'cells'), texts.slice(0, 35));
  const { perplexity, points } = await run({ ...REQUESTS.pretraining(), text, width: 32, epochs: 300 });
  const measured = points.flatMap((point) => point.perplexity ?? []);
  expect(perplexity).toBe(Math.min(...measured));
  expect(perplexity).toBeLessThan(measured.at(-1));
});

test('the best epoch is refused without dev', () =>
  expect(run(brief({ dev: [], keepBest: true }))).rejects.toThrow(/dev split, which has no complete gold/));
