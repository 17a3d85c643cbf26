import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { putSetting } from '../../src/project/settings.ts';
import { evaluate } from '../../src/studio/evaluation/evaluate.ts';
import { scoreFiles } from '../../src/studio/evaluation/score-files.ts';
import { scratch } from '../support/scratch.ts';
import { kireme, newStudio } from '../support/studio.ts';
import { asJsonl } from '../support/tagged.ts';

const GOLD = [
  '今日/名詞/きょう/今日//B は/助詞/は/は//I 雨/名詞/あめ/雨//B だ/判定詞/だ/だ/基本形/I',
  '子猫/名詞/こねこ/子猫//B',
];
// One reading, one start of a bunsetsu and one word's cuts are wrong.
const SYSTEM = [
  '今日/名詞/<b>/今日//B は/助詞/は/は//I 雨/名詞/あめ/雨//B だ/判定詞/だ/だ/基本形/B',
  '子/名詞/こ/子//B 猫/名詞/ねこ/猫//I',
];
const f1 = (right, gold, system) => ({ f1: expect.closeTo((200 * right) / (gold + system), 6), count: gold });
const SCORES = {
  all: f1(3, 5, 6),
  pos: f1(4, 5, 6),
  reading: f1(3, 5, 6),
  lemma: f1(4, 5, 6),
  bunsetsu: f1(2, 3, 4),
};

function analysed(annotates) {
  const studio = newStudio('juman');
  putSetting(studio.project, 'annotates', annotates);
  studio.add({ 'gold.jsonl': asJsonl(GOLD) }, { as: 'gold', split: 'test' });
  studio.add({ 'system.jsonl': asJsonl(SYSTEM) }, { as: 'suggestion' });
  return {
    ...studio,
    score: (more) => evaluate(studio.project, { split: 'test', model: 'import:2', ...more }),
  };
}

test("an analyser's whole words score as counted by hand, in a project and between files", async () => {
  const { fields, fieldErrors, notes } = await analysed(['tags', 'readings', 'units']).score();
  expect(fields).toMatchObject(SCORES);
  expect(fieldErrors.groups).toMatchObject([
    { field: 'reading', word: '今日', gold: 'きょう', system: '<b>' },
    { field: 'bunsetsu', word: 'だ', gold: 'I', system: 'B' },
  ]);
  expect(notes.map(({ en }) => en).join()).toMatch(/no gold for some fields.*Base phrase/);
  const folder = scratch({ 'gold.jsonl': asJsonl(GOLD), 'system.jsonl': asJsonl(SYSTEM) });
  expect(scoreFiles(join(folder, 'gold.jsonl'), join(folder, 'system.jsonl')).fields).toMatchObject(SCORES);
});

test("fields that equal another import's still count, as an analyser's and as gold", async () => {
  const { project, add, score } = analysed(['readings']);
  add({ 'same.jsonl': asJsonl([GOLD[0], '子猫/名詞/しびょう']) }, { as: 'suggestion' });
  expect((await score({ model: 'import:3' })).fields.reading).toMatchObject({ f1: 80, count: 5 });

  const dog = asJsonl(['子犬/名詞/こいぬ']);
  add({ 'dog.txt': '子犬\n' }, { format: 'words', as: 'gold', split: 'dev' });
  for (const as of ['suggestion', 'gold']) add({ 'dog.jsonl': dog }, { as });
  expect((await evaluate(project, { split: 'dev', model: 'import:5' })).fields.reading.f1).toBe(100);
});

test('only the annotated fields are scored', async () => {
  expect(await analysed([]).score()).not.toHaveProperty('fields');
  expect(Object.keys((await analysed(['units']).score()).fields)).toEqual(['bunsetsu']);
});

test('by command, a model and an analyser are compared field by field, and a report keeps text as text', () => {
  const { path, folder } = analysed(['tags', 'readings']);
  const report = join(folder, 'report.html');
  const { stdout } = kireme(['compare', path, 'import:2', 'current', '--json', '--report', report]);
  const { fields, comparison } = JSON.parse(stdout);
  expect(comparison.fields.lemma.difference).toBeCloseTo(
    fields.lemma.f1 - comparison.against.fields.lemma.f1,
  );
  expect(readFileSync(report, 'utf8')).toContain('&lt;b&gt;');
});
