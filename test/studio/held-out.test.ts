import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keyOf } from '../../src/model/cells.ts';
import { foldedHash, foldedText, recordText, seenTextTest } from '../../src/model/seen-text.ts';
import { addWordFrom, addWords } from '../../src/studio/dictionary/words.ts';
import { dealFolds, foldablePool } from '../../src/studio/evaluation/cross-validate.ts';
import { trainingData } from '../../src/studio/models/data.ts';
import { learnableWords, overlapsWith } from '../../src/studio/models/held-out.ts';
import { findLeaks } from '../../src/studio/splits/leaks.ts';
import { TRAIN } from '../support/sentences.ts';
import { asFile, newStudio } from '../support/studio.ts';

test.each([
  ['ＰＣを３台買った。', 'PCを3台買った。'],
  ['ｶﾞｲﾄﾞを読む｡', 'ガイドを読む。'],
  ['か\u3099んはる。', 'がんはる。'],
  ['葛\u{e0100}飾区に住む。', '葛飾区に住む。'],
  ['いいね👍🏽', 'いいね👍'],
  ['New York　に行く。', 'NewYorkに行く。'],
  ['雨だ。傘を買う。', '傘を買う。'],
])('%s and %s are held out together', (one, other) => {
  expect(overlapsWith([one])(other)).toBe(true);
  expect(overlapsWith([other])(one)).toBe(true);
  expect(overlapsWith([one])('PCを4台買った。')).toBe(false);
});

test('two characters that the network reads alike fold alike', () => {
  const folds = new Map();
  for (let code = 0x21; code < 0xffff; code++) {
    if (code >= 0xd800 && code < 0xe000) continue;
    const character = String.fromCharCode(code);
    if (!folds.has(keyOf(character))) folds.set(keyOf(character), foldedText(character));
    if (folds.get(keyOf(character)) !== foldedText(character)) expect.fail(code.toString(16));
  }
  expect(folds.size).toBeGreaterThan(50_000);
});

test('training, cross-validation and the leak check agree on a sentence in another width', () => {
  const { project, add } = newStudio();
  add({ 'a.txt': asFile(['PC を 3 台 買った 。', ...TRAIN.slice(0, 2)]) }, { format: 'words', as: 'gold' });
  project.run(`UPDATE sentences SET split = 'train'`);
  add({ 'b.txt': 'ＰＣ を ３ 台 買った 。\n' }, { format: 'words', as: 'gold', split: 'test' });
  expect(trainingData(project).summary).toMatchObject({ sentences: 2, withheld: 1 });
  expect(foldablePool(project)).toHaveLength(2);
  expect(findLeaks(project)).toMatchObject({ duplicates: 1, nearDuplicates: 0 });
});

test('a word from a train sentence is held out once that text stands in test', () => {
  const { project, lead, add } = newStudio();
  add({ 'a.txt': 'ＰＣを３台買った。\n猫が鳴く。\n' }, { format: 'raw', split: 'train' });
  addWordFrom(project, lead, 1, { word: '３台' });
  addWordFrom(project, lead, 2, { word: '鳴く' });
  addWords(project, lead, [{ word: '買った' }]);
  expect(learnableWords(project)).toHaveLength(3);
  add({ 'b.txt': 'PCを3台買った。\n' }, { format: 'raw', split: 'test' });
  expect(learnableWords(project)).toEqual(['買った', '鳴く']);
});

test("a fold's model learns none of its texts in another width", () => {
  const pool = ['３台', '3台'].map((text, documentId) => ({ text, gaps: '|', documentId }));
  expect(dealFolds(pool, 2, 1).folds.map(({ train }) => train)).toEqual([[], []]);
});

test('a record of raw text holds every sentence that went into it', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), (texts) => {
      const wasSeen = seenTextTest(recordText(texts.map(foldedHash)));
      return texts.every(wasSeen) && !wasSeen('この文はどの記録にも入っていない。');
    }),
    { seed: 1, numRuns: 30 },
  );
});

test('a large record is compact, and seldom takes another sentence for seen', () => {
  const numbered = (from) => Array.from({ length: 100_000 }, (_, i) => `第${from + i}回の会議を開く。`);
  const record = recordText(numbered(0).map(foldedHash));
  expect(Object.values(record)[0].byteLength).toBeLessThan(240_000);
  expect(numbered(100_000).filter(seenTextTest(record)).length).toBeLessThan(10);
});
