import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listEntries } from '../../src/project/dictionary.ts';
import { step } from '../../src/studio/edit/history.ts';
import { ModelCache } from '../../src/studio/models/cache.ts';
import { acceptWord, rejectWords } from '../../src/studio/vocabulary/decisions.ts';
import { lemmaFrequencies, saveFrequencies } from '../../src/studio/vocabulary/frequencies.ts';
import { findNewWords } from '../../src/studio/vocabulary/new-words.ts';
import { asFile, kireme, newStudio } from '../support/studio.ts';

const RAW = [
  'ペムブロリズマブを三週ごとに投与した。',
  '今回はペムブロリズマブが効いた。',
  '医師はペムブロリズマブの量を決めた。',
  'オシメルチニブを毎朝飲む。',
];
const TRAIN = { split: 'train', format: 'raw' };

const found = async (project, options = {}) =>
  (await findNewWords(project, { top: 20, ...options })).map(({ word }) => word);

test('new words come commonest first, with their counts, contexts and fields', async () => {
  const { project, add } = newStudio('juman');
  add({ 'a.txt': asFile(RAW) }, TRAIN);
  const [first, ...rest] = await findNewWords(project, { top: 20 });
  expect(first).toMatchObject({ word: 'ペムブロリズマブ', count: 3, inGold: 0 });
  expect(first.pos).toMatch(/^名詞/);
  expect(first.contexts.map(({ before, form, after }) => before + form + after)).toEqual(RAW.slice(0, 3));
  expect(rest.map(({ word }) => word)).toContain('オシメルチニブ');
  expect(rest.map(({ word }) => word)).not.toContain('医師');
});

test('nothing of dev or test is listed, even where train has the same sentence', async () => {
  const { project, add } = newStudio('juman');
  add({ 'test.txt': asFile([RAW[3], 'ニボルマブを点滴する。']) }, { ...TRAIN, split: 'test' });
  add({ 'a.txt': asFile(RAW) }, TRAIN);
  const words = await found(project);
  expect(words).toContain('ペムブロリズマブ');
  expect(words.join()).not.toMatch(/ニボル|オシメル/);
  expect((await lemmaFrequencies(project)).map(({ lemma }) => lemma).join()).not.toMatch(/ニボル|オシメル/);
});

test('gold outranks the model, both ways', async () => {
  const { project, add } = newStudio('juman');
  add(
    { 'a.txt': 'ペムブロ リズマブ を 使う 。\n非小細胞肺癌 を 疑う 。\n' },
    { split: 'train', format: 'words' },
  );
  add({ 'b.txt': asFile(RAW) }, TRAIN);
  const words = await findNewWords(project, { top: 20 });
  expect(words.find(({ word }) => word === '非小細胞肺癌')).toMatchObject({ inGold: 1, likeness: 1 });
  expect(words.map(({ word }) => word)).not.toContain('ペムブロリズマブ');
});

test('accepting acts on suggestions, rejecting hides, and undo brings each back', async () => {
  const { project, lead, add } = newStudio('juman');
  add({ 'a.txt': '非小細胞肺癌 を 疑う 。\n' }, { split: 'train', format: 'words' });
  add({ 'b.txt': asFile(RAW) }, TRAIN);
  const before = await found(project);
  const models = new ModelCache(project);
  const firstWord = async () => (await models.latest()).segment('非小細胞肺癌の患者')[0].text;
  expect(await firstWord()).not.toBe('非小細胞肺癌');
  acceptWord(project, lead, { word: '非小細胞肺癌', pos: '名詞-普通名詞', sentence: 1 });
  rejectWords(project, lead, ['オシメルチニブ']);
  expect(await firstWord()).toBe('非小細胞肺癌');
  expect(await found(project)).toEqual(
    before.filter((word) => !/^(非小細胞肺癌|オシメルチニブ)$/.test(word)),
  );
  step(project, lead, 'undo');
  step(project, lead, 'undo');
  expect(await found(project)).toEqual(before);
  expect(listEntries(project)).toEqual([]);
});

test('the forms of a new verb are one candidate, in its dictionary form', async () => {
  const { project, add } = newStudio('juman');
  const sentence = (id, form, name) =>
    `# S-ID:${id}\n猫 ねこ 猫 名詞 6 普通名詞 1 * 0 * 0\nを を を 助詞 9 格助詞 1 * 0 * 0\n${form} ${form} もふる 動詞 2 * 0 子音動詞ラ行 10 ${name}\nEOS\n`;
  const text = sentence('a-1', 'もふった', 'タ形 10') + sentence('a-2', 'もふれば', '基本条件形 7');
  add({ 'a.txt': text }, { split: 'train', format: 'juman', as: 'gold' });
  expect(await findNewWords(project, { top: 20 })).toMatchObject([
    {
      word: 'もふる',
      reading: 'もふる',
      conjugationType: '子音動詞ラ行',
      count: 2,
      contexts: [{ form: 'もふった' }, { form: 'もふれば' }],
    },
  ]);
  expect(await lemmaFrequencies(project)).toContainEqual({
    lemma: 'もふる',
    pos: '動詞',
    count: 2,
    inGold: 2,
  });
});

test('a project with no model lists the words of its gold', async () => {
  const { project, add, folder } = newStudio();
  add({ 'a.txt': '肺癌 を 疑う\n=SUM(A1) と 肺癌\n' }, { split: 'train', format: 'words' });
  expect((await found(project))[0]).toBe('肺癌');
  const { path } = await saveFrequencies(project, { out: join(folder, 'lemmas.csv') });
  const lines = readFileSync(path, 'utf8').split('\n');
  expect(lines.slice(0, 2)).toEqual(['\ufefflemma,pos,count,in_gold', '肺癌,,2,2']);
  expect(lines.filter((line) => line.startsWith('='))).toEqual([]);
});

test("the command's list goes back into the dictionary as it is", () => {
  const { project, add, path } = newStudio('juman');
  add({ 'a.txt': asFile(RAW) }, TRAIN);
  const { stdout } = kireme(['vocabulary', path, '--top', '1']);
  expect(kireme(['dictionary', 'add', path, '--file', '-'], stdout).status).toBe(0);
  expect(listEntries(project)).toMatchObject([
    { word: 'ペムブロリズマブ', pos: expect.stringMatching(/^名詞/) },
  ]);
});
