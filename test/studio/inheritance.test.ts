// What a run takes from the model in use, when it may replace that model, and what an exported model carries.
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeModel } from '../../src/model/file.ts';
import { loadModel } from '../../src/model/index.ts';
import { allGold } from '../../src/project/annotations.ts';
import { lastEntryId } from '../../src/project/log.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { prepareTrials } from '../../src/studio/evaluation/trials.ts';
import { activeBytes } from '../../src/studio/models/bytes.ts';
import { exportModel, importModel } from '../../src/studio/models/model-files.ts';
import { recipeFor } from '../../src/studio/models/recipes.ts';
import { activateRun, activeRun, rollBack } from '../../src/studio/models/runs.ts';
import { trainProject, updateModel } from '../../src/studio/models/train-project.ts';
import { gapsOf } from '../../src/text/gaps.ts';
import { scratch } from '../support/scratch.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';
import { asFile, asRaw, kireme, newStudio } from '../support/studio.ts';

function annotated(standard, train = TRAIN.slice(0, 20), dev = HELD_OUT) {
  const studio = newStudio(standard);
  studio.add({ 'gold.txt': asFile(train) }, { format: 'words', split: 'train' });
  if (dev.length) studio.add({ 'dev.txt': asFile(dev) }, { format: 'words', split: 'dev' });
  return studio;
}

const inUse = (project) => loadModel(activeBytes(project));
const notesOf = ({ record }) => record.notes.map(({ en }) => en).join('\n');
/** Each sentence stands again in brackets, to make text enough. */
const RAW = asRaw([...TRAIN, ...TRAIN.map((line) => `（${line}）`)]);
const rawText = () => ({ rawText: true, paths: [scratch({ 'raw.txt': RAW })], epochs: 1 });

/** A word list that is gone once `forget` is called. */
function wordList(word) {
  const path = join(scratch({ '用語.txt': `${word}\n` }), '用語.txt');
  return { dictionaries: [path], forget: () => renameSync(path, `${path}.old`) };
}

test('a first run from scratch does not replace the starter, and nothing inherits from it', async () => {
  const { project } = annotated('juman');
  const weak = await trainProject(project, { from: 'scratch', epochs: 5 });
  expect(weak.record).toMatchObject({ activated: false, before: { run: null } });
  expect(weak.record.heldBack.en).toMatch(/on dev it scores [\d.]+ points below/);
  // The forecast and the audit train by way of these.
  expect((await prepareTrials(project, { sameDictionaries: true })).from).toBe('starter');

  activateRun(project, weak.id);
  rollBack(project);
  const improved = await trainProject(project, rawText());
  expect(notesOf(improved)).toContain('Training starts from the starter.');
  expect(improved.record.dev.f1).toBeGreaterThan(weak.record.dev.f1 + 10);
});

test('a lead who left the starter does not get it back, and needs no word list twice', async () => {
  const { project } = annotated('juman');
  const { dictionaries, forget } = wordList('ゾルピデム');
  await trainProject(project, { from: 'scratch', dictionaries, activate: true, epochs: 1 });
  forget();
  const improved = await trainProject(project, { ...rawText(), activate: true });
  expect(notesOf(improved)).toContain(
    'from scratch, and keeps the dictionary of the model in use (用語.txt)',
  );
  const trials = await prepareTrials(project, { sameDictionaries: true, epochs: 1 });
  const trial = await trials.fit({ sentences: [{ text: '猫だ', gaps: '|' }] });
  const model = await inUse(project);
  expect([model, trial].map((one) => [one.info.dictionaryWords, !!one.lookUp('ゾルピデム')])).toEqual([
    [1, true],
    [1, true],
  ]);
  expect(model.recipe).toMatchObject({ start: 'scratch', ancestors: [], complete: true });
  expect(model.recipe.sources.map(({ name }) => name)).not.toContain('KWDLC');
});

test("a plain run keeps what was added to the starter's dictionary, and another start says what it drops", async () => {
  const { project } = annotated('juman');
  const { dictionaries, forget } = wordList('ズビャグロン');
  await trainProject(project, { dictionaries, epochs: 1 });
  forget();
  expect((await trainProject(project, { epochs: 1 })).record.activated).toBe(true);
  const model = await inUse(project);
  expect(['ズビャグロン', '天気'].filter((word) => model.lookUp(word))).toHaveLength(2);
  expect(model.hasTags).toBe(true);
  expect(notesOf(await trainProject(project, { from: 'scratch', epochs: 1 }))).toContain(
    'goes without the dictionary of the model in use (用語.txt)',
  );
});

test('where the model in use has learnt all of dev, a far worse one is still held back', async () => {
  const source = annotated('custom', [...TRAIN, ...HELD_OUT], []);
  const out = join(source.folder, 'all.kmodel');
  exportModel(source.project, (await trainProject(source.project, { epochs: 10 })).id, { out });
  const { project } = annotated('custom');
  const imported = await importModel(project, out);
  activateRun(project, imported.id);
  expect(imported.record.dev.seen).toBe(HELD_OUT.length);

  const weak = await trainProject(project, { preset: 'paper', epochs: 1 });
  expect(weak.record.activated).toBe(false);
  expect(notesOf(weak)).toMatch(/Dev cannot judge this model.*compared/);
  renameSync(out, `${out}.old`);
  const next = await trainProject(project, { epochs: 1 });
  expect(notesOf(next)).toContain('Training starts from the model of run 1.');
  expect(next.record.activated).toBe(true);
});

test('with no dev at all, a run from scratch is judged on a part of train', async () => {
  const { project } = annotated('juman', TRAIN.slice(0, 80), []);
  const run = await trainProject(project, { from: 'scratch', epochs: 10 });
  expect(notesOf(run)).toMatch(/Dev has too little gold.*a fifth of train was set aside/);
  expect(activeRun(project)).toBeUndefined();
});

test("an exported model has the project's words, and says on what terms its data came", async () => {
  const { path, folder } = annotated('juman');
  const [word, text, out] = ['天気予報士', '天気予報士が来た', join(folder, 'out.kmodel')];
  const analyse = (...args) => kireme(['segment', '--format', 'mecab', ...args], text).stdout;
  expect(analyse()).not.toContain(`${word}\t`);
  expect(kireme(['dictionary', 'add', path, word]).status).toBe(0);
  expect(kireme(['train', path, '--epochs', '1', '--out', out]).stderr).toMatch(/KWDLC .*no formal licence/);
  expect(analyse('--model', out)).toContain(`${word}\t`);

  const { stdout } = kireme(['model', 'export', path, 'current', out, '--overwrite']);
  expect(stdout).toMatch(/with 1 word of the project's dictionary[^]*KWDLC .*no formal licence/);
  expect(analyse('--model', out)).toBe(analyse('--project', path));
  const { recipe } = await loadModel(readFileSync(out));
  expect(recipe).toMatchObject({ start: 'starter', ancestors: [expect.stringMatching(/^JUMAN starter/)] });
  expect(recipe.sources).toContainEqual(expect.objectContaining({ role: 'gold', project: '試し 1' }));
  expect(JSON.stringify(recipe)).not.toContain(folder);
});

test('a second model of the starter stores no second dictionary', async () => {
  const { project, add, decide, sentences } = annotated('juman');
  add({ 'pool.txt': asRaw(TRAIN.slice(20, 22)) }, { split: 'train' });
  const sizes = [];
  for (const [i, { id }] of sentences().slice(-2).entries()) {
    decide(id, gapsOf(TRAIN[20 + i].split(' ')));
    await updateModel(project);
    sizes.push(project.value('PRAGMA page_count') * project.value('PRAGMA page_size'));
  }
  const model = activeBytes(project);
  const { dictionary } = decodeModel(model).sections;
  expect(sizes[0]).toBeGreaterThan(model.length);
  expect(sizes[1] - sizes[0]).toBeLessThan(model.length - dictionary.byteLength);
  expect((await loadModel(model)).hasSeen(TRAIN[21].replaceAll(' ', ''))).toBe(true);
});

test('an update forgets the only field gold once that is undone, and keeps what the starter knew', async () => {
  const { project, lead, add, decide, edit, sentences } = annotated('juman');
  add({ 'pool.txt': asRaw(['猫 が 来た 。', ...TRAIN.slice(20, 22)]) }, { split: 'train' });
  const [cat, ...others] = sentences().slice(-3);
  async function catAfterUpdate() {
    expect((await updateModel(project)).record.activated).toBe(true);
    return (await inUse(project)).tag(cat.text)[0];
  }
  decide(cat.id, gapsOf(['猫', 'が', '来た', '。']));
  edit(cat.id, { action: 'attributes', attributes: [{ start: 0, end: 1, reading: 'にゃんこ' }] });
  const entry = lastEntryId(project);
  expect((await catAfterUpdate()).reading).toBe('にゃんこ');

  revertEntry(project, lead, entry);
  for (const [i, { id }] of others.entries()) {
    decide(id, gapsOf(TRAIN[20 + i].split(' ')));
    expect(await catAfterUpdate()).toMatchObject({ reading: 'ねこ', pos: '名詞-普通名詞' });
  }
  // Only the first of the two began again.
  expect(activeRun(project).record.settings.from).toBe('current');
});

test("a project that was renamed lists its own data once, and another project's apart", () => {
  const { project } = annotated('custom');
  const gold = allGold(project, 'train');
  const own = recipeFor(project, { gold });
  const parent = { ...own, name: '旧名', sources: own.sources.map((one) => ({ ...one, project: '旧名' })) };
  expect(recipeFor(project, { gold, parent, isOwnRun: true })).toEqual(own);
  const { sources } = recipeFor(project, { gold, parent });
  expect(sources.map((source) => source.project)).toEqual(['旧名', '試し 1']);
});
