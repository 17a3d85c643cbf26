import { expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { trainHere } from '../../src/training/dispatch.ts';
import { stepSizeFor } from '../../src/training/networks/window/step-size.ts';
import { HELD_OUT, TRAIN, withParticlesJoined } from '../support/sentences.ts';
import { f1Of, goldOf, HELD, smallRequest } from '../support/training.ts';

/** Sentences of 30 gaps, each with so many errors, for a model that joins all with one margin. */
const stepFor = (errors, margin, share?) =>
  stepSizeFor(
    errors.map((count) => ({ text: '', gaps: '|'.repeat(count).padEnd(30, '-') })),
    () => ({ gaps: '-'.repeat(30), margins: new Float32Array(30).fill(margin) }),
    share,
  );
const [LEAST, MOST] = [stepFor([], 20), stepFor(Array(100).fill(15), 20)];

test('the step follows the errors where the parent was sure', () => {
  const someWrong = (wrong) => Array.from({ length: 40 }, (_, i) => +(i < wrong));
  const steps = [0, 8, 20, 40].map((wrong) => stepFor(someWrong(wrong), 20));
  expect(steps).toEqual(steps.toSorted((a, b) => a - b));
  expect(new Set(steps).size).toBe(4);
  expect(MOST).toBeGreaterThan(20 * LEAST);
});

test('neither doubtful gaps nor one odd sentence make it bold', () => {
  expect(stepFor(Array(20).fill(5), 1)).toBe(LEAST);
  expect(stepFor([25, ...Array(19).fill(0)], 20)).toBe(LEAST);
});

test('answers that are a small part of the gold sway the model less', () => {
  expect(stepFor(Array(20).fill(5), 20)).toBe(MOST);
  expect(stepFor(Array(20).fill(5), 20, 0.01)).toBe(1);
});

const from = starterFor('juman');
const sample = TRAIN.filter((_, i) => i % Math.floor(TRAIN.length / 20) === 0).slice(0, 20);
const tuning = (lines, more = {}) =>
  smallRequest({ from, standard: 'juman', epochs: undefined, train: goldOf(lines), ...more });

test('twenty sentences of another standard mend most errors, in a run and in an update', async () => {
  const [lines, held] = [sample.map(withParticlesJoined), goldOf(HELD_OUT.map(withParticlesJoined))];
  const before = await f1Of({ bytes: from }, held);
  for (const more of [{}, { kind: 'update', changed: [...lines.keys()] }])
    expect(100 - (await f1Of(await trainHere(tuning(lines, more)), held))).toBeLessThan((100 - before) / 3);
});

test('twenty sentences of its own standard do the starter no harm', async () => {
  expect(await f1Of(await trainHere(tuning(sample)))).toBeGreaterThan((await f1Of({ bytes: from })) - 0.3);
});

test('a model is calibrated on dev, and an update keeps that', async () => {
  const expectedErrors = async ({ bytes }) => {
    const model = await loadModel(bytes);
    return HELD.flatMap(({ text }) => [...model.analyse(text).errorProbabilities]).reduce((a, b) => a + b);
  };
  const far = await trainHere(tuning(sample, { dev: goldOf(HELD_OUT.map(withParticlesJoined)) }));
  const near = await trainHere(tuning(sample, { dev: HELD }));
  expect(await expectedErrors(far)).toBeGreaterThan(5 * (await expectedErrors(near)));
  const updated = await trainHere(tuning(sample, { kind: 'update', from: far.bytes, changed: [0] }));
  const [was, is] = await Promise.all([far, updated].map(({ bytes }) => loadModel(bytes)));
  expect(is.info.calibration).toEqual(was.info.calibration);
});
