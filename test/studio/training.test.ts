import { expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { getSetting } from '../../src/project/settings.ts';
import { step } from '../../src/studio/edit/history.ts';
import { evaluate } from '../../src/studio/evaluation/evaluate.ts';
import { activeBytes } from '../../src/studio/models/bytes.ts';
import { trainingData } from '../../src/studio/models/data.ts';
import { listRuns } from '../../src/studio/models/runs.ts';
import { trainProject, updateModel } from '../../src/studio/models/train-project.ts';
import { gapsOf } from '../../src/text/gaps.ts';
import { asFile, asRaw, newStudio } from '../support/studio.ts';
import { SENTENCES } from '../support/sentences.ts';

/** Train, dev, test and then a pool, each from every topic. */
const LINES = [0, 1, 2, 3, 4].flatMap((part) => SENTENCES.filter((_, i) => i % 5 === part));

function annotated() {
  const studio = newStudio();
  for (const [split, start, end] of [
    ['train', 0, 100],
    ['dev', 100, 130],
    ['test', 130, 160],
  ]) {
    studio.add({ [`${start}.txt`]: asFile(LINES.slice(start, end)) }, { format: 'words', split });
  }
  return studio;
}

test('a text that is also held out is withheld from a dealt split, and counted in a given one', () => {
  const { project, add } = newStudio();
  add({ 'a.txt': asFile(LINES.slice(0, 20)) }, { format: 'words' });
  const dealt = trainingData(project).summary.sentences;
  add({ 'b.txt': asRaw(LINES.slice(0, 21)) }, { split: 'test' });
  add({ 'c.txt': asFile(LINES.slice(20, 22)) }, { format: 'words', split: 'train' });
  expect(trainingData(project).summary).toMatchObject({ sentences: 2, withheld: dealt, overlap: 1 });
});

test('no data is refused, and one sentence with no dev set trains', async () => {
  const { project, add, decide } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  await expect(trainProject(project, {})).rejects.toThrow(/nothing to train on/);
  decide(1, '||-');
  expect((await trainProject(project, {})).record).toMatchObject({ activated: true, dev: null });
  await expect(evaluate(project, { split: 'test' })).rejects.toThrow(/no wholly annotated/);
});

test('a killed trainer gives a failed run, and the old model stays in use', async () => {
  const { project } = annotated();
  const first = await trainProject(project, {});
  const training = (event) => event.type === 'start' && process.kill(event.pid, 'SIGKILL');
  await expect(trainProject(project, { epochs: 5000 }, { training })).rejects.toThrow();
  expect(listRuns(project).map(({ state }) => state)).toEqual(['failed', 'done']);
  expect(getSetting(project, 'activeRun')).toBe(first.id);
  expect((await evaluate(project, { split: 'test' })).f1).toBeGreaterThan(70);
});

test('a clearly worse model takes over only when asked', async () => {
  const { project, add } = annotated();
  const good = await trainProject(project, {});
  add(
    {
      'wrong.txt': asFile(
        [...LINES.slice(0, 100), ...LINES.slice(160)].map((line) => [...line.replaceAll(' ', '')].join(' ')),
      ),
    },
    { format: 'words', split: 'train' },
  );
  const worse = await trainProject(project, { epochs: 3 });
  expect(worse.record.activated).toBe(false);
  expect(getSetting(project, 'activeRun')).toBe(good.id);
  const asked = await trainProject(project, { epochs: 3, activate: true });
  expect(getSetting(project, 'activeRun')).toBe(asked.id);
});

test('a score says what the model has seen and what was assisted', async () => {
  const { project, add, decide, sentences } = annotated();
  add({ 'again.txt': asRaw(LINES.slice(0, 2)) }, { split: 'test' });
  sentences()
    .slice(-2)
    .forEach(({ id }, i) => decide(id, gapsOf(LINES[i].split(' '))));
  await trainProject(project, {});
  const score = await evaluate(project, { split: 'test' });
  expect(score).toMatchObject({ sentences: 32, seen: 2, unseen: { sentences: 30 }, assisted: 2 });
  expect(score.notes).toHaveLength(3);
});

test('updates learn corrections, leave them alone, and keep few models', async () => {
  const { project, lead, add, decide, sentences, gold } = annotated();
  await trainProject(project, {});
  expect(await updateModel(project)).toBeNull();
  add({ 'pool.txt': asRaw(LINES.slice(160, 164)) }, { split: 'train' });
  for (const [i, { id }] of sentences().slice(-4).entries()) {
    decide(id, gapsOf(LINES[160 + i].split(' ')));
    const before = gold();
    expect((await updateModel(project)).record.activated).toBe(true);
    expect(gold()).toEqual(before);
  }
  expect(listRuns(project).map(({ hasModel }) => hasModel)).toEqual([true, true, false, false, true]);
  step(project, lead, 'undo');
  expect(await updateModel(project)).toBeNull();
});

test("accurate borrows the starter's dictionary, unless it is told to start from scratch", async () => {
  const { project, add } = newStudio('juman');
  add({ 'a.txt': asFile(LINES.slice(0, 20)) }, { format: 'words', split: 'train' });
  const wordsAfter = async (settings) => {
    await trainProject(project, { preset: 'accurate', epochs: 1, activate: true, ...settings });
    return (await loadModel(activeBytes(project))).info.dictionaryWords;
  };
  expect(await wordsAfter({})).toBeGreaterThan(100_000);
  expect(await wordsAfter({ from: 'scratch' })).toBe(0);
});

test('an update learns the reading of one word, keeps it through cuts alone, and forgets it after an undo', async () => {
  const { project, lead, add, edit, decide } = newStudio('juman');
  add({ 'pool.txt': asRaw(['東風が吹く', ...LINES.slice(0, 2)]) }, { split: 'train' });
  async function readingAfterUpdate() {
    expect((await updateModel(project)).record.activated).toBe(true);
    return (await loadModel(activeBytes(project))).tag('東風が吹く', '-||-')[0].reading;
  }
  decide(1, '-||?');
  edit(1, { action: 'attributes', attributes: [{ start: 2, end: 3, reading: 'が' }], seen: [] });
  edit(1, { action: 'attributes', attributes: [{ start: 0, end: 2, reading: 'あゆ' }], seen: [] });
  expect(await readingAfterUpdate()).toBe('あゆ');
  decide(2, gapsOf(LINES[0].split(' ')));
  expect(await readingAfterUpdate()).toBe('あゆ');
  for (let i = 0; i < 2; i++) step(project, lead, 'undo');
  decide(3, gapsOf(LINES[1].split(' ')));
  expect(await readingAfterUpdate()).not.toBe('あゆ');
});
