import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crossValidate, dealFolds, foldablePool } from '../../src/studio/evaluation/cross-validate.ts';
import { evaluate } from '../../src/studio/evaluation/evaluate.ts';
import { prepareTrials } from '../../src/studio/evaluation/trials.ts';
import { listRuns } from '../../src/studio/models/runs.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { fromWords } from '../../src/text/gaps.ts';
import { asFile, kireme, newStudio } from '../support/studio.ts';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';

const GOLD = ['東京 都 に 住む', '𠮷田 さん と 東京 都 へ', 'カメラ 3 台', '猫 が 鳴く'];
const FIRST = ['東 京都 に 住む', '𠮷田 さん と 東 京都 へ', 'カメラ3 台', '猫 が 鳴く'];
const SECOND = ['東京 都 に 住む', '𠮷田 さん と 東 京都 へ', 'カメラ 3 台', '猫が 鳴く'];

/** Gold is import 1, and each analyser's output follows. */
function analysed(gold, ...outputs) {
  const studio = newStudio('juman');
  studio.add({ 'gold.txt': asFile(gold) }, { format: 'words', split: 'test' });
  for (const [i, lines] of outputs.entries())
    studio.add({ [`${i}.txt`]: asFile(lines) }, { format: 'words', as: 'suggestion' });
  return studio;
}

test("an analyser's scores and errors are those counted by hand, right sentences included", async () => {
  const { project } = analysed(GOLD, FIRST);
  const { errors, ...scores } = await evaluate(project, { split: 'test', model: 'import:2' });
  // Gold has 16 words and the analyser 15, of which 2 + 4 + 1 + 3 are right.
  expect(scores).toMatchObject({ sentences: 4, words: 16, recall: 62.5, sentenceAccuracy: 25, genres: [] });
  expect(scores.precision).toBeCloseTo(66.667, 3);
  expect(scores.f1).toBeCloseTo(64.516, 3);
  expect(errors.byString).toMatchObject([
    {
      text: '東京都',
      gold: '-|',
      system: '|-',
      count: 2,
      examples: [{ offset: 1 }, { sentence: 2, offset: 6 }],
    },
    { text: 'カメラ3', count: 1 },
  ]);
  expect(
    errors.byType.map(({ before, after, kind, count }) => `${before.en} ${after.en} ${kind} ${count}`),
  ).toEqual(['kanji kanji extra 2', 'kanji kanji missed 2', 'katakana digit missed 1']);
});

test('a comparison lists what got better and worse, on the sentences that both cover', async () => {
  const { project } = analysed(GOLD, FIRST, SECOND, ['東京都 に 住む']);
  const between = (model, against) => evaluate(project, { split: 'test', model, against });
  const { comparison } = await between('import:3', 'import:2');
  expect(comparison.difference).toBeCloseTo(2400 / 31 - 2000 / 31);
  expect(comparison.better.examples.map(({ sentence }) => sentence)).toEqual([1, 3]);
  expect(comparison.worse).toMatchObject({ count: 1, examples: [{ sentence: 4, offset: 1 }] });
  expect(comparison.verdict.en).toMatch(/cannot tell/);

  const partly = await between('starter', 'import:4');
  expect([partly.sentences, partly.comparison.against.sentences]).toEqual([1, 1]);
  expect(partly.notes.at(-1).en).toMatch(/covers 1 of the 4/);
  await expect(between('import:1')).rejects.toThrow(/not an analyser's output/);
  await expect(between('run:7')).rejects.toThrow(/Run 7 has no model/);
});

test('genres are scored apart, and unknown words are those that training lacked', async () => {
  const { project, add } = newStudio();
  add({ 'train.txt': asFile(TRAIN) }, { format: 'words', split: 'train' });
  const row = (genre) => (line) => {
    const words = line.split(' ');
    return JSON.stringify({ text: words.join(''), words, genre, document: genre });
  };
  // No model would make 「今朝、」 one word.
  const odd = ['今朝、 猫 が 公園 で 手紙 を 見た 。'];
  add({ 'test.jsonl': asFile([...HELD_OUT.map(row('plain')), ...odd.map(row('odd'))]) }, { split: 'test' });
  await trainProject(project, {});
  const evaluation = await evaluate(project, { split: 'test' });
  const known = new Set(TRAIN.flatMap((line) => line.normalize('NFKC').split(' ')));
  const words = [...HELD_OUT, ...odd].flatMap((line) => line.normalize('NFKC').split(' '));
  expect(evaluation.unknownWords).toBe(words.filter((word) => !known.has(word)).length);
  expect(evaluation.unknownWordRecall).toBeGreaterThan(60);
  expect(evaluation.unknownWordRecall).toBeLessThan(evaluation.recall);
  expect(evaluation.genres).toMatchObject([
    { genre: 'plain', sentences: 64 },
    { genre: 'odd', sentences: 1, sentenceAccuracy: 0 },
  ]);
  expect(evaluation.genres[0].f1).toBeGreaterThan(80);
});

test('folds keep documents whole where they can, score each sentence once, and never train on its text', () => {
  const sentence = fc.record({ text: fc.nat(60).map(String), gaps: fc.constantFrom('||', '||', '|?') });
  const documents = fc.array(fc.array(sentence, { minLength: 1, maxLength: 12 }), {
    minLength: 1,
    maxLength: 30,
  });
  fc.assert(
    fc.property(documents, fc.integer({ min: 2, max: 5 }), (all, count) => {
      const pool = all.flatMap((sentences, documentId) => sentences.map((one) => ({ ...one, documentId })));
      const complete = pool.filter(({ gaps }) => gaps === '||');
      fc.pre(complete.length >= count);
      const { folds, cut } = dealFolds(pool, count, 1);
      expect(
        folds.flatMap(({ held }) => held.map((one) => complete.indexOf(one))).sort((a, b) => a - b),
      ).toEqual([...complete.keys()]);
      for (const { train, held } of folds) {
        const shares = (key) => train.some((one) => held.some((other) => other[key] === one[key]));
        expect([held.length > 0, shares('text'), !cut && shares('documentId')]).toEqual([true, false, false]);
      }
    }),
  );
});

test('cross-validation leaves test and the runs alone, and says when its start has seen the folds', async () => {
  const { project, add } = newStudio();
  const lines = TRAIN.slice(0, 70);
  add({ 'test.txt': asFile(lines.slice(58)) }, { format: 'words', split: 'test' });
  await expect(crossValidate(project, { folds: 2 })).rejects.toThrow(/there are 0/);
  add(
    { 'a.txt': asFile(lines.slice(0, 29)), 'b.txt': asFile(lines.slice(29, 60)) },
    { format: 'words', split: 'train' },
  );
  expect(foldablePool(project)).toHaveLength(58);
  const fresh = await crossValidate(project, { folds: 2, epochs: 8 });
  expect(fresh).toMatchObject({ sentences: 58, seen: 0, folds: [{ sentences: 29 }, { sentences: 29 }] });
  expect(fresh.f1).toBeGreaterThan(55);
  expect(listRuns(project)).toEqual([]);

  await trainProject(project, { epochs: 1 });
  const tainted = await crossValidate(project, { folds: 2, from: 'current', epochs: 1 });
  expect(tainted.notes[0].en).toMatch(/trained on 58 of these 58/);
});

test("the commands give f1 at the top, and a report in which users' text stays text", () => {
  const tag = '<script>alert("&")</script>';
  const { path, folder } = analysed([...GOLD, `${tag} です`], [...FIRST, `${tag}です`]);
  const report = join(folder, '報告 1.html');
  const { stdout } = kireme([
    'compare',
    path,
    'import:2',
    'starter',
    '--json',
    '--top',
    '1',
    '--report',
    report,
  ]);
  expect(JSON.parse(stdout)).toMatchObject({
    f1: 2000 / 34,
    errors: { strings: 3, byString: [{ count: 2 }] },
  });
  const html = readFileSync(report, 'utf8');
  expect(html).toContain('&lt;script&gt;alert(&quot;&amp;&quot;)&lt;/script&gt;');
  expect(html).toContain('58.82');
  expect(html).not.toMatch(/<script|src=|href=|url\(/);

  const corpus = join(folder, 'corpus.txt');
  writeFileSync(corpus, '大事');
  expect(kireme(['evaluate', path, '--report', corpus]).stderr).toMatch(/already exists/);
  expect(readFileSync(corpus, 'utf8')).toBe('大事');
});

test('models that train side by side are those that train alone, in the order asked', async () => {
  const { project } = newStudio();
  const sentences = TRAIN.slice(0, 60).map((line) => fromWords(line.split(' ')));
  const fractions = [];
  const job = { progress: ({ fraction }) => fractions.push(fraction) };
  const { fit, fitEach } = await prepareTrials(project, { epochs: 2 }, job);
  const sets = [60, 5, 20].map((count) => ({ sentences: sentences.slice(0, count) }));
  const describe = (model) => [model.info.sentences, [...model.analyse('駅員が地図を見た').margins]];
  const together = await fitEach(sets, describe);
  expect(together.map(([count]) => count)).toEqual([60, 5, 20]);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(together[1]).toEqual(describe(await fit(sets[1])));
});
