import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { leadOf } from '../../src/project/annotators.ts';
import { intendedChange } from '../../src/project/audit.ts';
import { backUp, backupsOf } from '../../src/project/backups.ts';
import { entryChange, listEntries } from '../../src/project/dictionary.ts';
import { commit } from '../../src/project/log.ts';
import { withProject } from '../../src/project/open.ts';
import { deleteModel, saveModel } from '../../src/project/model-pieces.ts';
import { finishRun, startRun, storedRuns } from '../../src/project/runs.ts';
import { getSetting, settingChange } from '../../src/project/settings.ts';
import { step } from '../../src/studio/edit/history.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { guidelineExampleChange } from '../../src/studio/guidelines.ts';
import { activateRun } from '../../src/studio/models/runs.ts';
import { previewPurge, purgeImport } from '../../src/studio/purge.ts';
import { checkProject, restoreBackup } from '../../src/studio/safety.ts';
import { dealAgain } from '../../src/studio/splits/deal.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/server.ts';
import { asRaw, kireme, madeUpLines, newStudio } from '../support/studio.ts';

const SECRET = '鼈甲堂';
const SECRETS = [`${SECRET}を来月買収する。`, `${SECRET}の株価は未公表だ。`];
const starter = readFileSync(packagePath('models', 'juman.kmodel'));

beforeEach(() => void (process.env.KIREME_HOME = scratch()));

/** Searched by another process: opening the project's files here would drop this one's locks. */
function filesHolding(text, ...folders) {
  const search = `const fs = require('fs'), [text, ...folders] = process.argv.slice(1);
    console.log(JSON.stringify(folders.flatMap((folder) => fs.readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(folder + '/' + name).isFile() && fs.readFileSync(folder + '/' + name).includes(text)))))`;
  return JSON.parse(execFileSync(process.execPath, ['-e', search, text, ...folders], { encoding: 'utf8' }));
}

function addRun(project, bytes = starter) {
  const run = startRun(project, 'full', {});
  saveModel(project, run, bytes);
  finishRun(project, run, 'done', { settings: {}, data: {} });
  return run;
}

test('a purge leaves no byte of the text, takes what came of it, and leaves the rest whole', async () => {
  const { project, path, folder, lead, add, edit, decide, sentences, gold } = newStudio();
  add({ 'a.txt': '猫が鳴く\n犬も鳴く\n' }, { split: 'train' });
  const before = addRun(project);
  activateRun(project, before);
  const early = backUp(project, 'manual');
  const size = statSync(early.path).size;
  const { id } = add(
    { [`${SECRET}.txt`]: `${SECRETS.join('\n')}\n${asRaw(madeUpLines(3000))}` },
    { split: 'train' },
  );

  decide(1, '||-');
  decide(3, '--||-|-|-|');
  edit(4, { action: 'flag', note: `${SECRET}の件` });
  splitSentence(project, lead, 4, 4);
  commit(project, lead, { action: 'intended', changes: [intendedChange(3, 1, '-')] });
  for (const word of [SECRET, '鳴く'])
    commit(project, lead, { action: 'word', changes: [entryChange({ word })] });
  const rules = `# 規則\n- \`猫|が\`\n例: ${SECRETS[1]}\n`;
  commit(project, lead, { action: 'setting', changes: [settingChange('guidelines', rules)] });
  const example = guidelineExampleChange(project, { text: SECRET, gaps: '--' });
  commit(project, lead, {
    action: 'rule',
    changes: [{ cell: 'gaps', sentence: 3, key: '2', value: '--????????' }, example],
  });
  dealAgain(project, lead, { seed: 7 });
  await exportProject(project, { format: 'words', out: join(scratch(), 'out') });
  activateRun(project, addRun(project, Buffer.from(SECRET.repeat(1000))));
  backUp(project, 'manual');
  expect(filesHolding(SECRET, process.env.KIREME_HOME)).toHaveLength(1);

  expect(previewPurge(project, id)).toMatchObject({ sentences: 3003, models: 1, backups: 1 });
  expect(purgeImport(project, lead, { source: id, backups: true })).toMatchObject({
    words: 1,
    quotations: 2,
  });
  expect(filesHolding(SECRET, folder, process.env.KIREME_HOME)).toEqual([]);
  expect(statSync(path).size).toBeLessThan(size + 50_000);
  expect(await checkProject(project)).toEqual({ faults: [] });
  expect([sentences().length, gold()]).toEqual([2, ['||-']]);
  expect(listEntries(project)).toEqual([{ word: '鳴く' }]);
  expect(getSetting(project, 'guidelines')).toContain('- `猫|が`');
  expect([getSetting(project, 'activeRun'), storedRuns(project).length]).toEqual([before, 1]);
  expect(backupsOf(project).map(({ holds }) => holds.sentences)).toEqual([2, 2]);

  // The ids are used again, and nothing of the old sentences clings to them.
  add({ 'b.txt': '鳥が飛ぶ\n馬が走る\n' }, { split: 'train' });
  const undone = [];
  for (let last; (last = step(project, lead, 'undo', { force: true }));) undone.push(last.action);
  expect(undone).toEqual(['import', 'deal', 'rule', 'setting', 'word', 'confirm', 'import']);
  expect(await checkProject(project)).toEqual({ faults: [] });
});

test('purging an import that only annotated leaves the sentences', async () => {
  const { project, lead, add, sentences, gold } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  const { id } = add({ 'a.txt': '猫 が 鳴く\n' }, { format: 'words', as: 'gold' });
  expect(gold()).toEqual(['||-']);
  purgeImport(project, lead, { source: id });
  expect([sentences().length, gold(), await checkProject(project)]).toEqual([1, [], { faults: [] }]);
});

test('the command deletes only with --yes, and a studio that is open forgets the text', async () => {
  const { project, path, folder, add } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  add({ 'b.txt': `${SECRETS.join('\n')}\n` });
  project.close();
  const { call, stop } = await serve(['serve', path]);
  const backup = kireme(['backup', path]).stdout.trim();
  expect(kireme(['purge', path]).stdout).toMatch(/^1\timported\t/);
  expect(kireme(['purge', path, '2'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('2 sentences'),
  });
  expect(filesHolding(SECRET, folder)).not.toEqual([]);
  expect(kireme(['purge', path, '2', '--yes'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('still hold the text: 1'),
  });
  expect(filesHolding(SECRET, folder)).toEqual([]);
  await vi.waitUntil(async () => (await call('hello')).purges === 1, {
    timeout: 60_000,
    interval: 100,
  });
  expect(await call('sources/list')).toHaveLength(1);
  await stop();
  expect(kireme(['backup', path, '--delete', backup]).status).toBe(0);
  expect(existsSync(dirname(backup))).toBe(false);
});

test("a purge in a restored copy keeps the original's backups, and says so", async () => {
  const { project, path, add } = newStudio();
  const { id } = add({ 'a.txt': `${SECRETS.join('\n')}\n` });
  const backup = backUp(project, 'manual');
  const purged = await withProject(restoreBackup(backup.path), (copy) =>
    purgeImport(copy, leadOf(copy, 'cli'), { source: id, backups: true }),
  );
  expect(backupsOf(project)).toEqual([backup]);
  expect(purged.backups).toBe(0);
  expect(purged.notes[0].en).toContain(`The backups of ${path} hold the text too`);
});

test.each(['INCREMENTAL', 'NONE'])(
  'a file with auto_vacuum %s shrinks when models are deleted',
  async (mode) => {
    const { project, path } = newStudio();
    project.db.exec(`PRAGMA auto_vacuum = ${mode}; VACUUM`);
    const runs = [1, 2, 3].map(() => addRun(project, Buffer.alloc(1 << 20, 1)));
    project.close();
    const full = statSync(path).size;
    await withProject(path, (again) => runs.slice(0, 2).forEach((run) => deleteModel(again, run)));
    expect(statSync(path).size).toBeLessThan(full - 2_000_000);
  },
);

test("a purged table's stored file goes with it", () => {
  const { project, folder, lead, add } = newStudio();
  const { id } = add(
    { 'a.csv': `id,text,memo\n1,猫が鳴く。,${SECRET}\n2,犬も鳴く。,なし\n` },
    { column: 'text' },
  );
  expect(filesHolding(SECRET, folder)).not.toEqual([]);
  purgeImport(project, lead, { source: id });
  expect(filesHolding(SECRET, folder)).toEqual([]);
});

test('a later table that still holds purged rows is named, and keeps its own', async () => {
  const { project, lead, add, sentences } = newStudio();
  const { id } = add({ 'a.csv': 'id,text\n1,猫が鳴く。\n2,牛も鳴く。\n' }, { column: 'text' });
  add({ 'a.csv': `id,text,memo\n1,猫が鳴く。,甲\n2,牛も鳴く。,乙\n3,鳥が飛ぶ。,丙\n` }, { column: 'text' });
  const { notes } = purgeImport(project, lead, { source: id });
  expect(notes.map(({ en }) => en).join()).toContain('is a table with some of the same text');
  expect(sentences().map(({ text }) => text)).toEqual(['鳥が飛ぶ。']);
  expect((await checkProject(project)).faults).toEqual([]);
});
