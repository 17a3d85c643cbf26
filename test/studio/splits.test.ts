import { join } from 'node:path';
import { expect, test } from 'vitest';
import { step } from '../../src/studio/edit/history.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { dealAgain, undoDeal } from '../../src/studio/splits/deal.ts';
import { findLeaks } from '../../src/studio/splits/leaks.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { asFile, kireme, madeUpLines, newStudio } from '../support/studio.ts';

function corpus(count) {
  const studio = newStudio();
  const rows = madeUpLines(count).map((line, i) => {
    const words = line.split(' ');
    return JSON.stringify({
      id: `s${i}`,
      document: `d${i >> 1}`,
      genre: i < count / 5 ? 'news' : 'blog',
      text: words.join(''),
      words,
    });
  });
  studio.add({ 'a.jsonl': asFile(rows) });
  return {
    ...studio,
    splits: () => studio.sentences().map(({ split }) => split),
    deal: (options) => dealAgain(studio.project, studio.lead, options),
  };
}

test('the undo of one deal never takes back another', async () => {
  const { project, lead, splits, deal } = corpus(50);
  const first = await deal({ seed: 2 });
  const dealt = splits();
  const second = await deal({ seed: 3 });
  expect(() => undoDeal(project, lead, first)).toThrow(/another has followed it/);
  undoDeal(project, lead, second);
  expect(() => undoDeal(project, lead, second)).toThrow(/undone already/);
  expect(splits()).toEqual(dealt);
});

test('a deal that meets a split sentence says so, and changes nothing', async () => {
  const { project, lead, splits, deal } = corpus(20);
  const dealing = deal({ shares: { train: 10, dev: 45, test: 45 } });
  for (let id = 1; id <= 20; id++) splitSentence(project, lead, id, 1);
  const before = splits();
  await expect(dealing).rejects.toThrow(/split or joined during the deal/);
  expect(splits()).toEqual(before);
});

test('a deal follows its seed, keeps documents whole, and can be undone', async () => {
  const { project, lead, splits, deal } = corpus(200);
  const before = splits();
  expect((await deal({})).moved).toBe(0);
  expect((await deal({ seed: 2, dryRun: true })).moved).toBeGreaterThan(0);
  expect(splits()).toEqual(before);
  await deal({ seed: 2 });
  expect(splits()).not.toEqual(before);
  expect(splits().filter((_, i) => i % 2)).toEqual(splits().filter((_, i) => i % 2 === 0));
  step(project, lead, 'undo');
  expect(splits()).toEqual(before);
});

test('a preset gives the proportions of the paper, and stratifying gives them to each genre', async () => {
  const { splits, deal } = corpus(1000);
  expect((await deal({ preset: 'knbc' })).sentences).toEqual({ train: 826, dev: 90, test: 84 });
  await deal({ shares: { train: 70, dev: 10, test: 20 }, stratify: true });
  expect(
    splits()
      .slice(0, 200)
      .filter((split) => split === 'test'),
  ).toHaveLength(40);
});

test("an export's id lists bring its splits back", async () => {
  const { project, folder, splits, deal, add } = corpus(60);
  add({ 'long.txt': asFile(madeUpLines(300, 5)) }, { format: 'words' });
  const before = splits();
  await exportProject(project, { format: 'words', out: join(folder, 'out') });
  await deal({ seed: 9 });
  await deal({ ids: join(folder, 'out', 'id') });
  expect(splits()).toEqual(before);
});

test('dealing again says which models have seen the new test', async () => {
  const { project, deal } = corpus(100);
  const run = await trainProject(project, {});
  expect((await deal({ dryRun: true })).exposed).toEqual([]);
  expect((await deal({ seed: 3 })).exposed).toEqual([{ run: run.id, sentences: expect.any(Number) }]);
});

test('the leak check finds equal and nearly equal sentences across splits only', () => {
  const { project, add } = newStudio();
  const long = (number, end) =>
    `第 ${number} 回 の 会議 で は 来年度 の 予算 案 に ついて 長い 議論 が ${end} 。`;
  add(
    { 'a.txt': asFile(['猫 が 鳴く', '雨 だ', '雨 だ', long('３', '続いた')]) },
    { format: 'words', split: 'train' },
  );
  add(
    { 'b.txt': asFile([long('7', '続く'), '猫 が 鳴く', '雪 が 降る']) },
    { format: 'words', split: 'test' },
  );
  const { duplicates, nearDuplicates, leaks } = findLeaks(project);
  expect([duplicates, nearDuplicates]).toEqual([1, 1]);
  expect(leaks.map(({ heldOut, other }) => [heldOut.sentence, other.sentence])).toEqual([
    [6, 1],
    [5, 4],
  ]);
});

test('shares that do not add up to 100 are refused, not rescaled', async () => {
  const { deal, splits, path } = corpus(40);
  const before = splits();
  await expect(deal({ shares: { train: 80, dev: 20, test: 20 } })).rejects.toThrow('add up to 120%');
  expect(splits()).toEqual(before);
  await deal({ shares: { train: 33.3, dev: 33.3, test: 33.3 } });
  kireme(['deal', path, '--shares', '8/1/1']);
  expect(splits()).toEqual(before);
});
