import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { distill } from '../../src/studio/models/distill.ts';
import { bytesOfRun } from '../../src/studio/models/bytes.ts';
import { activeRun, deleteRunModel, listRuns } from '../../src/studio/models/runs.ts';
import { trainProject, updateModel } from '../../src/studio/models/train-project.ts';
import { gapsOf } from '../../src/text/gaps.ts';
import { scratch } from '../support/scratch.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';
import { asFile, asRaw, kireme, newStudio } from '../support/studio.ts';

const GOLD = TRAIN.filter((_, i) => i % 2 === 0);
const OTHERS = TRAIN.filter((_, i) => i % 2 === 1);
const SAVING = { epochs: 10, checkpointSeconds: 0 };

async function annotated() {
  const studio = newStudio();
  await studio.add({ 'train.txt': asFile(GOLD) }, { split: 'train' });
  await studio.add({ 'dev.txt': asFile(HELD_OUT) }, { split: 'dev' });
  return studio;
}

/** A job that is cancelled at the first report after the second epoch. */
function stopping() {
  const cancel = new AbortController();
  const training = (event) => event.type === 'point' && event.epoch > 2 && cancel.abort(new Error('stopped'));
  return { signal: cancel.signal, training };
}

const checkpointsIn = (folder) => readdirSync(folder).filter((name) => name.includes('.checkpoint'));
const notesOf = ({ record }) => record.notes.map(({ en }) => en).join();
const expectSame = (one, other) => expect(Buffer.compare(one, other)).toBe(0);

test('a killed command leaves no text, and resumes to the model of a run that never stopped', async () => {
  const { project, path, folder } = await annotated();
  const args = ['train', path, '--epochs', '30', '--checkpoint-seconds', '0'];
  const child = spawn(process.execPath, [packagePath('dist', 'cli.js'), ...args]);
  const closed = once(child, 'close');
  let scores = 0;
  for await (const line of createInterface(child.stderr)) if (/dev F1/.test(line) && ++scores === 2) break;
  child.kill('SIGKILL');
  await closed;

  const saved = readFileSync(join(folder, checkpointsIn(folder)[0]));
  const words = GOLD.flatMap((line) => line.split(' ')).filter(({ length }) => length > 3);
  expect(words.filter((word) => saved.includes(word) || saved.includes(word, 'utf16le'))).toEqual([]);
  expect(kireme(['runs', path]).stdout).toMatch(/failed[^]*--resume 1/);
  expect(kireme(['train', path, '--resume', '1']).stderr).toContain('Resuming');
  expect(checkpointsIn(folder)).toEqual([]);
  expect(kireme(['train', path, '--resume', '1']).stderr).toContain('no checkpoint');
  const whole = await trainProject(project, { epochs: 30 });
  expect(whole.record.dev.f1).toBeGreaterThan(72);
  expectSame(bytesOfRun(project, 2), bytesOfRun(project, whole.id));
});

test('a run resumes on the gold that it began with, and the next update learns what came since', async () => {
  const { project, add, decide, sentences } = await annotated();
  await add({ 'raw.txt': asRaw([OTHERS[0]]) }, { split: 'train' });
  await expect(trainProject(project, SAVING, stopping())).rejects.toThrow('stopped');
  decide(sentences().at(-1).id, gapsOf(OTHERS[0].split(' ')));
  const resumed = await trainProject(project, { resume: 1 });
  expect(notesOf(resumed)).toContain('Resuming');
  expect(resumed.record.data.sentences).toBe(GOLD.length);
  expect((await updateModel(project)).record.data.sentences).toBe(GOLD.length + 1);
});

test('an import of gold does not cost a stopped run its checkpoint', async () => {
  const { project, add } = await annotated();
  await expect(trainProject(project, { ...SAVING, epochs: 4 }, stopping())).rejects.toThrow('stopped');
  await add({ 'more.txt': asFile(OTHERS.slice(0, 5)) }, { split: 'train' });
  await add({ 'more-dev.txt': asFile(OTHERS.slice(5, 10)) }, { split: 'dev' });
  const resumed = await trainProject(project, { resume: 1 });
  expect([notesOf(resumed), resumed.record.data.sentences]).toEqual([
    expect.stringContaining('Resuming'),
    GOLD.length,
  ]);
});

test('a run that stops after its last epoch does not train again', async () => {
  const { project, folder } = await annotated();
  const cancel = new AbortController();
  const progress = ({ stage }) => stage === 'scoring' && cancel.abort(new Error('stopped'));
  const job = { signal: cancel.signal, progress };
  await expect(trainProject(project, { ...SAVING, epochs: 2 }, job)).rejects.toThrow('stopped');
  const resumed = await trainProject(project, { resume: 1 });
  expect(notesOf(resumed)).toContain('Resuming from the checkpoint at 100%.');
  expect([resumed.record.curve, checkpointsIn(folder)]).toEqual([[], []]);
});

test('once its own gold has changed a run starts afresh, and says so', async () => {
  const { project, decide, gold } = await annotated();
  await expect(trainProject(project, SAVING, stopping())).rejects.toThrow('stopped');
  decide(1, gold()[0].replace('|', '-'));
  const again = await trainProject(project, { resume: 1 });
  expect(notesOf(again)).toContain('starts afresh');
  expect(again.record.data.sentences).toBe(GOLD.length);
});

test('another run leaves a checkpoint alone, and deleting it frees its space', async () => {
  const { project, folder } = await annotated();
  await expect(trainProject(project, SAVING, stopping())).rejects.toThrow('stopped');
  await trainProject(project, { epochs: 1, checkpointSeconds: 0 });
  expect(listRuns(project).map(({ resumable }) => resumable)).toEqual([false, true]);
  deleteRunModel(project, 1);
  expect(checkpointsIn(folder)).toEqual([]);
});

test('asking for the same improvement or distillation again resumes it', async () => {
  const { project, folder } = await annotated();
  const paths = [scratch({ 'raw.txt': asRaw([...OTHERS, ...OTHERS.map((line) => `（${line}）`)]) })];
  const improving = { ...SAVING, rawText: true, paths };
  await expect(trainProject(project, improving, stopping())).rejects.toThrow('stopped');
  expect(notesOf(await trainProject(project, improving))).toContain('Resuming');

  const options = (name) => ({ ...SAVING, epochs: 8, teachers: ['current'], paths, out: join(folder, name) });
  await expect(distill(project, options('a.kmodel'), stopping())).rejects.toThrow('stopped');
  const events = [];
  const resumed = await distill(project, options('a.kmodel'), { training: (event) => events.push(event) });
  expect(JSON.stringify(events)).toContain('Resuming');
  const first = readFileSync(resumed.out);
  expectSame(first, readFileSync((await distill(project, { ...options('a.kmodel'), overwrite: true })).out));
  expect(checkpointsIn(folder)).toEqual([]);
});

test('the best epoch is the one that is kept, when that is asked', async () => {
  const { project, add } = newStudio('juman');
  // Each epoch on this gold leads further from the starter, and from dev.
  await add(
    { 'train.txt': asFile(GOLD.slice(0, 2).map((line) => [...line.replaceAll(' ', '')].join(' '))) },
    { format: 'words', split: 'train' },
  );
  await add({ 'dev.txt': asFile(HELD_OUT) }, { split: 'dev' });
  const { record } = await trainProject(project, { epochs: 8, keepBest: true });
  const scores = record.curve.flatMap(({ devF1 }) => devF1 ?? []);
  expect(record.dev.f1).toBeCloseTo(Math.max(...scores), 0);
  expect(record.dev.f1).toBeGreaterThan(scores.at(-1) + 1);
});

test('with no dev, the best epoch and a search are refused before any text is read or any run recorded', async () => {
  const { project, folder, add } = newStudio();
  await add({ 'train.txt': asFile(GOLD) }, { split: 'train' });
  const paths = [join(folder, 'absent.txt')];
  const refused = (work) => expect(work).rejects.toThrow(/dev split, which has no complete gold/);
  for (const settings of [{ search: 'theta' }, { keepBest: true }, { keepBest: true, rawText: true, paths }])
    await refused(trainProject(project, settings));
  await refused(
    distill(null, { teachers: ['starter'], paths, keepBest: true, out: join(folder, 'a.kmodel') }),
  );
  expect(listRuns(project)).toEqual([]);
});

test('a cancel during the scoring keeps the model in use', async () => {
  const { project } = await annotated();
  const cancel = new AbortController();
  const progress = ({ stage }) =>
    stage === 'scoring' && setImmediate(() => cancel.abort(new Error('stopped')));
  await expect(trainProject(project, { epochs: 1 }, { signal: cancel.signal, progress })).rejects.toThrow(
    'stopped',
  );
  expect(listRuns(project)).toMatchObject([{ state: 'cancelled', hasModel: false }]);
  expect(activeRun(project)).toBeUndefined();
});
