import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../src/formats/types.ts';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, asRaw, madeUpLines, newStudio, treeOf } from '../support/studio.ts';

async function exported({ project, folder }, options, name = 'out') {
  const out = join(folder, name);
  return { out, report: await exportProject(project, { out, ...options }), tree: treeOf(out) };
}
const bySplit = ({ project }) =>
  allGold(project)
    .map(({ split, text, gaps }) => `${split} ${text} ${gaps}`)
    .sort();

test.each(FORMAT_NAMES)(
  '%s imports again to the same words and splits, and doubles nothing at home',
  async (format) => {
    const home = newStudio();
    home.add(
      { 'a.txt': asFile([...madeUpLines(30), '雨 だ 。 雪 だ 。']), 'b.txt': asFile(madeUpLines(5, 2)) },
      { format: 'words' },
    );
    const { out } = await exported(home, { format });
    const before = bySplit(home);
    expect(importFiles(home.project, home.lead, { paths: [out] })).toMatchObject({ added: 0, updated: 0 });
    expect(bySplit(home)).toEqual(before);
    const away = newStudio();
    importFiles(away.project, away.lead, { paths: [out] });
    expect(bySplit(away)).toEqual(format === 'raw' ? [] : before);
  },
);

test('gold holds only what was confirmed or imported as gold', async () => {
  const studio = newStudio();
  studio.add(
    { 'a.txt': '猫 が 鳴く\n犬 も 鳴く\n雨 が 降る\n胃\n' },
    { format: 'words', as: 'suggestion', split: 'train' },
  );
  studio.decide(1, '||-');
  studio.decide(2, '|??', studio.lead, 'decide');
  const words = await exported(studio, { format: 'words' });
  expect(words.tree['train.txt'].toString()).toBe('猫 が 鳴く\n');
  expect(words.report.leftOut).toBe(3);
  const partial = await exported(studio, { format: 'kytea-partial' }, 'partial');
  expect(
    Object.entries(partial.tree)
      .find(([name]) => name.startsWith('train'))[1]
      .toString(),
  ).toBe('猫|が|鳴-く\n犬|も 鳴 く\n');
});

test('--fill model writes all the text, and what it filled never comes back as gold', async () => {
  const studio = newStudio();
  const lines = madeUpLines(60);
  studio.add({ 'a.txt': asFile(lines.slice(0, 50)) }, { format: 'words', split: 'train' });
  studio.add({ 'b.txt': asRaw(lines.slice(50)) }, { split: 'train' });
  await trainProject(studio.project, {});
  const { out, tree } = await exported(studio, { format: 'jsonl', fill: 'model' });
  expect(JSON.parse(tree['manifest.json'])).toMatchObject({
    gold: false,
    splits: { train: { sentences: 60, filled: 10 } },
  });
  const away = newStudio();
  importFiles(away.project, away.lead, { paths: [out] });
  expect([away.sentences().length, away.gold().length]).toEqual([60, 50]);
});

test('the same project gives the same bytes, and nothing is overwritten unasked', async () => {
  const studio = newStudio();
  studio.add({ 'a.txt': asFile(madeUpLines(20)) }, { format: 'words' });
  const first = await exported(studio, { format: 'kc' });
  await expect(exported(studio, { format: 'kc' })).rejects.toThrow(/already exists.*--overwrite/);
  expect((await exported(studio, { format: 'kc', overwrite: true })).tree).toEqual(first.tree);
  writeFileSync(join(first.out, 'notes.txt'), 'mine');
  await expect(exported(studio, { format: 'kc', overwrite: true })).rejects.toThrow(
    /other than an earlier output/,
  );
});

test('an export that fails leaves nothing', async () => {
  const studio = newStudio();
  studio.add({ 'a.txt': '猫 だ\n𠮷 だ\n' }, { format: 'words' });
  await expect(exported(studio, { format: 'kc' })).rejects.toThrow(/𠮷/);
  expect(readdirSync(studio.folder).filter((name) => name.includes('out'))).toEqual([]);
});

test('ids from a file cannot steer a path', async () => {
  const studio = newStudio();
  studio.add({
    'a.jsonl': `${JSON.stringify({ id: '../../escape', document: '../../up', text: '猫だ', words: ['猫', 'だ'] })}\n`,
  });
  for (const format of ['knbc', 'bccwj-xml']) {
    const { tree } = await exported(studio, { format }, join('deep', format));
    expect(Object.keys(tree).filter((name) => name.startsWith('train/'))).toHaveLength(1);
  }
  expect(readdirSync(join(studio.folder, 'deep')).sort()).toEqual(['bccwj-xml', 'knbc']);
  expect(existsSync(join(studio.folder, 'up'))).toBe(false);
});

test('the source layout gives files back as they came, with a list of changes', async () => {
  const studio = newStudio();
  const sentence = (id, ...words) => [
    `# S-ID:${id} MEMO:x`,
    '* -1D',
    '+ -1D',
    ...words.map((word) => `${word} よみ ${word} 名詞 6 普通名詞 1 * 0 * 0 NIL`),
    'EOS',
  ];
  const untouched = iconv.encode(
    `${[...sentence('a-1', '子猫', '屋'), ...sentence('a-2', '雨')].join('\r\n')}\r\n`,
    'euc-jp',
  );
  studio.add({
    'one/a.knp': untouched,
    'two/b.knp': asFile([...sentence('b-1', '=高', '血圧', '症'), ...sentence('b-2', '雪')]),
  });
  studio.decide(3, '---|');
  studio.edit(4, { action: 'exclude', on: true });
  const { tree } = await exported(studio, { layout: 'source' });
  expect(tree['one/a.knp'].equals(untouched)).toBe(true);
  expect(tree['two/b.knp'].toString()).toMatch(/^=高血圧 .*\n症 よみ 症 名詞/m);
  expect(tree['changes.tsv'].toString()).toBe(
    "id\tchange\tbefore\tafter\nb-1\twords\t'=高|血圧|症\t'=高血圧|症\nb-2\texcluded\t雪\t\n",
  );
});

test('a tiny export is a tenth of each split', async () => {
  const studio = newStudio();
  const { splits } = studio.add({ 'a.txt': asFile(madeUpLines(600)) }, { format: 'words' });
  const { report } = await exported(studio, { format: 'words', tiny: true });
  for (const split of ['train', 'dev', 'test'])
    expect(report.splits[split].sentences).toBe(Math.floor(splits[split] / 10));
});

test("--overwrite leaves a folder with another program's manifest alone", async () => {
  const { add, project } = newStudio();
  add({ 'a.txt': asFile(madeUpLines(20)) });
  const out = scratch({ 'data.txt': '大事', 'manifest.json': '{"files": [{"name": "data.txt"}]}' });
  await expect(exportProject(project, { format: 'words', out, overwrite: true })).rejects.toThrow(
    /other than an earlier output/,
  );
});

test('an export goes into the current folder, and through a link, without replacing either', async () => {
  const { add, project, path } = newStudio();
  add({ 'a.txt': asFile(madeUpLines(20)) });
  const [cwd, linked, link] = [scratch(), scratch(), join(scratch(), 'link')];
  const { ino } = statSync(cwd);
  const args = ['export', path, '--format', 'words', '--out', '.'];
  spawnSync(process.execPath, [packagePath('dist', 'cli.js'), ...args], { cwd });
  expect([statSync(cwd).ino, readdirSync(cwd)]).toEqual([ino, expect.arrayContaining(['train.txt'])]);
  symlinkSync(linked, link, 'junction');
  await exportProject(project, { format: 'words', out: link });
  expect(treeOf(linked)).toEqual(treeOf(cwd));
});
