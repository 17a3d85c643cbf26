import { expect, test } from 'vitest';
import { Workspace } from '../../src/studio/cache/workspace.ts';
import { step } from '../../src/studio/edit/history.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { effortOf, paceOf } from '../../src/studio/overview/activity.ts';
import { measureForecast } from '../../src/studio/overview/forecast.ts';
import { overviewOf } from '../../src/studio/overview/overview.ts';
import { dealAgain } from '../../src/studio/splits/deal.ts';
import { asFile, kireme, madeUpLines, newStudio } from '../support/studio.ts';

const MINUTE = 60_000;
const DAY = 24 * 60 * MINUTE;

test('progress is counted by source and annotator, and follows edits', () => {
  const { project, lead, path, add, edit, decide, person } = newStudio();
  add({ 'gold.txt': '犬 が 走る\n' }, { format: 'words' });
  add({ 'raw.txt': '猫が鳴く\n鳥が飛ぶ\n魚が泳ぐ\n' });
  const [workspace, other] = [new Workspace(project), person('a')];
  decide(2, '||-');
  expect(overviewOf(workspace, lead).pace.day).toBe(1);
  decide(3, '|??', other);
  edit(4, { action: 'flag', note: '要確認' }, other);
  const overview = overviewOf(workspace, lead);
  expect(overview).toMatchObject({
    sources: [
      { sentences: 1, complete: 1, partial: 0, gaps: 3 },
      { sentences: 3, complete: 1, partial: 1, gaps: 4 },
    ],
    annotators: [
      { complete: 1, gaps: 3, pace: { day: 1 } },
      { name: 'a', complete: 0, partial: 1, gaps: 1, pace: { day: 1 } },
    ],
    pace: { day: 2, perHour: null },
    flags: { count: 1, first: [{ sentence: 4, text: '魚が泳ぐ', note: '要確認' }] },
    forecast: null,
  });
  kireme(['set', path, 'learn-as-you-go', 'off']);
  const status = JSON.parse(kireme(['status', path, '--json']).stdout);
  expect(status).toMatchObject({ sources: overview.sources, learnAsYouGo: false, assistHeldOut: true });
});

test("pace leaves out breaks, and counts each person's own time", () => {
  const at = (minutes, annotator = 1) => ({ annotator, at: 6 * DAY + minutes * MINUTE, asked: 30 });
  const confirmations = [at(-9000), at(0), at(0.5, 2), at(1), at(1.5, 2), at(2), at(2000), at(2001)];
  const { perHour, ...counts } = paceOf(confirmations, 8 * DAY);
  expect(counts).toEqual({ day: 2, week: 7 });
  expect([perHour.items, perHour.gaps]).toEqual([60, 1800]);
});

test('corrections are counted for sentences and for words apart, and not for dev', () => {
  const times = (count, fields) => Array(count).fill({ at: 0, gaps: 20, split: 'train', ...fields });
  const { sentence, word } = effortOf([
    ...times(10, { asked: 20, corrected: 2 }),
    ...times(10, { asked: 20, corrected: 9, split: 'dev' }),
    ...times(50, { asked: 4, corrected: 1 }),
    ...times(13, { asked: 20, corrected: 1 }),
  ]);
  expect(sentence).toMatchObject([
    { items: 10, corrections: 10 },
    { items: 80, corrections: 5 },
  ]);
  expect(word).toMatchObject([{ items: 70, corrections: 25 }]);
});

test('an estimate needs enough gold, and lapses when train has outgrown it', async () => {
  const { project, lead, add } = newStudio();
  const lines = madeUpLines(650);
  const gold = (start, end, split) =>
    add({ [`${start}.txt`]: asFile(lines.slice(start, end)) }, { format: 'words', split });
  const overview = () => overviewOf(new Workspace(project), lead);
  gold(0, 100, 'dev');
  gold(100, 200, 'train');
  expect(overview().noForecast.en).toMatch(/too little gold/);
  await expect(measureForecast(project, {})).rejects.toThrow(/too little gold/);

  gold(200, 330, 'train');
  const forecast = await measureForecast(project, { epochs: 1 });
  expect(forecast.curve).toHaveLength(4);
  expect(forecast.curve[3].gaps).toBe(forecast.trainGaps);
  expect(overview()).toMatchObject({ forecast, noForecast: null, runs: [] });
  gold(330, 650, 'train');
  expect(overview().forecast).toBeNull();
});

test('the sizes follow imports, splits, exclusions, deals and their undoing', async () => {
  const { project, lead, add, edit } = newStudio();
  const workspace = new Workspace(project);
  const steps = [
    () => add({ 'a.txt': asFile(madeUpLines(50)), 'b.txt': '猫 が 鳴く\n' }, { format: 'words' }),
    () => splitSentence(project, lead, 1, 2),
    () => edit(2, { action: 'exclude', on: true }),
    () => dealAgain(project, lead, { shares: { train: 34, dev: 33, test: 33 } }),
    ...Array(4).fill(() => step(project, lead, 'undo')),
  ];
  for (const change of steps) {
    const before = workspace.sizes();
    await change();
    expect(workspace.sizes()).not.toEqual(before);
    expect(workspace.sizes()).toEqual(new Workspace(project).sizes());
  }
});

test('a confirmation counts only while it stands', () => {
  const { project, lead, add, decide } = newStudio();
  add({ 'raw.txt': '猫が鳴く\n鳥が飛ぶ\n' });
  decide(1, '||-');
  decide(2, '||-');
  const workspace = new Workspace(project);
  const counts = ['undo', 'undo', 'redo', 'undo', 'redo', 'redo'].map((direction) => {
    step(project, lead, direction);
    return overviewOf(workspace, lead).pace.day;
  });
  expect(counts).toEqual([1, 0, 1, 0, 1, 2]);
});

test('confirming a sentence again adds nothing to the pace', () => {
  const { project, lead, add, decide } = newStudio();
  add({ 'raw.txt': '猫が鳴く\n鳥が飛ぶ\n' });
  for (const gaps of ['||-', '|||', '||-']) decide(1, gaps);
  // Two questions about one sentence are two answers.
  for (const gaps of ['|??', '||-']) decide(2, gaps);
  expect(overviewOf(new Workspace(project), lead).pace.day).toBe(3);
});
