import { expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { lastEntryId } from '../../src/project/log.ts';
import { putSetting } from '../../src/project/settings.ts';
import { Workspace } from '../../src/studio/cache/workspace.ts';
import { calibrationOf } from '../../src/studio/calibration/calibration.ts';
import { finishOf } from '../../src/studio/finish/finish-line.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { isUpdateDue } from '../../src/studio/session/update-due.ts';
import { errorProbability } from '../../src/text/calibration.ts';
import { gapsOf, unknownGaps } from '../../src/text/gaps.ts';
import { countWords } from '../../src/text/score.ts';
import { totalF1 } from '../../src/text/statistics.ts';
import { SENTENCES, withParticlesJoined } from '../support/sentences.ts';
import { asFile, asRaw, kireme, newStudio } from '../support/studio.ts';
import { goldOf } from '../support/training.ts';

const halves = (lines) => [0, 1].map((half) => lines.filter((_, i) => i % 2 === half));

/** One half of the lines as gold in dev, and the other as raw text in train. */
function halfDone(lines) {
  const studio = newStudio('juman');
  const [gold, rest] = halves(lines);
  studio.add({ 'raw.txt': asRaw(rest) }, { format: 'raw', split: 'train' });
  studio.add({ 'gold.txt': asFile(gold) }, { format: 'words', split: 'dev' });
  const workspace = new Workspace(studio.project);
  return { ...studio, gold: goldOf(gold), rest: goldOf(rest), finish: () => finishOf(workspace) };
}

test('status estimates the errors left and the F1 of the filled corpus, far from the starter too', async () => {
  const { path, gold, rest } = halfDone(SENTENCES.map(withParticlesJoined));
  const found = (await loadModel(starterFor('juman'))).cutAll(rest.map(({ text }) => text));
  const truth = rest.flatMap(({ gaps }, n) => [...gaps].filter((gap, i) => gap !== found[n][i])).length;
  const f1 = totalF1([
    ...gold.map(({ gaps }) => countWords(gaps, gaps)),
    ...rest.map(({ gaps }, n) => countWords(gaps, found[n])),
  ]);
  const { remaining } = JSON.parse(kireme(['status', path, '--json']).stdout);
  expect(Math.abs(remaining.errors / truth - 1)).toBeLessThan(0.2);
  expect(remaining.low).toBeLessThan(truth);
  expect(remaining.high).toBeGreaterThan(truth);
  expect(Math.abs((100 - remaining.f1) / (100 - f1) - 1)).toBeLessThan(0.2);
});

test('the finish line prices a target, and says when it is reached and when all is decided', async () => {
  const { project, rest, decide, finish } = halfDone(SENTENCES.map(withParticlesJoined));
  const { remaining } = await finish();
  const aim = async (f1) => {
    putSetting(project, 'targetF1', f1);
    return (await finish()).finish;
  };
  const [near, far] = [await aim(remaining.f1 + 1), await aim(remaining.f1 + 3)];
  expect(near).toMatchObject({ stage: 'working', toTarget: { hours: null } });
  expect(near.toTarget.questions).toBeGreaterThan(0);
  expect(far.toTarget.questions).toBeGreaterThan(2 * near.toTarget.questions);

  const half = Math.floor(rest.length / 2);
  await aim(remaining.f1 + 1);
  rest.slice(0, half).forEach(({ gaps }, i) => decide(i + 1, gaps));
  expect((await finish()).finish).toMatchObject({ stage: 'reached', toTarget: null });
  rest.slice(half).forEach(({ gaps }, i) => decide(half + i + 1, gaps));
  expect(await finish()).toMatchObject({
    remaining: { errors: 0, high: 0, f1: 100 },
    finish: { stage: 'complete' },
  });
});

test('answers no longer pay once the doubtful places are decided', async () => {
  const { rest, decide, finish } = halfDone(SENTENCES);
  const model = await loadModel(starterFor('juman'));
  expect((await finish()).finish.stage).toBe('working');
  rest.forEach(({ text, gaps }, i) => model.analyse(text).margin < 12 && decide(i + 1, gaps));
  expect((await finish()).finish.stage).toBe('unrewarding');
});

test('without random gold the estimate says that it is a guess, and asks for dev', async () => {
  const { project, add, decide } = newStudio('juman');
  const [train, dev] = halves(SENTENCES.map(withParticlesJoined));
  add({ 'train.txt': asRaw(train) }, { format: 'raw', split: 'train' });
  add({ 'dev.txt': asRaw(dev) }, { format: 'raw', split: 'dev' });
  const workspace = new Workspace(project);
  const model = await workspace.models.latest();
  const doubt = () => errorProbability(25, calibrationOf(project, model));
  // The queue chose these, so they are no sample.
  goldOf(train.slice(0, 20)).forEach(({ gaps }, i) => decide(i + 1, gaps));
  expect(await finishOf(workspace)).toMatchObject({
    remaining: { sample: { sentences: 0, enough: false } },
    finish: { stage: 'unsure', short: [{ split: 'dev' }] },
  });
  const before = doubt();
  expect(before).toBe(errorProbability(25, model.info.calibration));
  goldOf(dev.slice(0, 20)).forEach(({ gaps }, i) => decide(train.length + i + 1, gaps));
  expect(doubt()).toBeGreaterThan(10 * before);
});

test('a project with no model has no estimate, and a target must be an F1', () => {
  const { path, add } = newStudio();
  add({ 'raw.txt': asRaw(SENTENCES.slice(0, 5)) }, { format: 'raw' });
  expect(kireme(['set', path, 'target', '995']).stderr).toMatch(/from 1 to 100/);
  kireme(['set', path, 'target', '99.5']);
  expect(JSON.parse(kireme(['status', path, '--json']).stdout)).toMatchObject({
    remaining: null,
    finish: { target: 99.5, stage: null },
  });
});

test('the first answers are learnt after five if they correct much, and later ones after twenty', () => {
  const { project, add, edit } = newStudio();
  add({ 'raw.txt': asRaw(SENTENCES) }, { format: 'raw', split: 'train' });
  let done = 0;
  /** How many answers with so many corrections each it takes. */
  function answersUntilDue(corrected) {
    const [since, before] = [lastEntryId(project), done];
    while (!isUpdateDue(project, since)) {
      const words = SENTENCES[done++].split(' ');
      const [gaps, base] = [gapsOf(words), unknownGaps(words.join(''))];
      edit(done, { action: 'confirm', base, gaps, effort: { asked: gaps.length, corrected } });
    }
    return done - before;
  }
  expect([2, 0, 0, 0, 0, 2, 2, 2, 2].map(answersUntilDue)).toEqual([5, 20, 20, 20, 20, 5, 5, 5, 20]);
});
