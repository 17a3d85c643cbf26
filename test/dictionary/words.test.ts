import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listEntries } from '../../src/project/dictionary.ts';
import { counterpartsIn } from '../../src/studio/dictionary/counterparts.ts';
import { importWordFile, previewWordFile } from '../../src/studio/dictionary/files.ts';
import { findWords } from '../../src/studio/dictionary/listing.ts';
import { addWordFrom, addWords, removeWords } from '../../src/studio/dictionary/words.ts';
import { step } from '../../src/studio/edit/history.ts';
import { ModelCache } from '../../src/studio/models/cache.ts';
import { STANDARD_TAGS } from '../../src/studio/tags/standard-tags.ts';
import { scratch } from '../support/scratch.ts';
import { newStudio } from '../support/studio.ts';

const cut = (model, text) => model.segment(text).map((word) => word.text);

test('adding a listed word from a sentence changes nothing', () => {
  const { project, lead, add } = newStudio('juman');
  add({ 'a.txt': '石燕の絵を見た。\n' }, { split: 'dev' });
  addWords(project, lead, [{ word: '石燕', pos: '名詞-人名' }]);
  for (const pos of [undefined, '名詞-普通名詞'])
    expect(addWordFrom(project, lead, 1, { word: '石燕', pos })).toMatchObject({ known: 1, entry: null });
  expect(addWords(project, lead, [{ word: '石燕' }])).toMatchObject({ known: 1, entry: null });
  expect(listEntries(project)).toEqual([{ word: '石燕', pos: '名詞-人名' }]);
});

test('a word that is accepted acts, and one that could not is refused', async () => {
  const { project, lead } = newStudio('juman');
  const long = '独立行政法人月見台地域医療機能推進機構附属中央総合病院';
  addWords(project, lead, [{ word: long }]);
  expect(cut(await new ModelCache(project).latest(), `昨日${long}へ行った`)).toEqual([
    '昨日',
    long,
    'へ',
    '行った',
  ]);
  expect(() => addWords(project, lead, [{ word: '咳嗽' }, { word: 'ビタミン D' }])).toThrow(
    /ビタミン D: .* space/,
  );
  expect(listEntries(project)).toHaveLength(1);
});

test('a loaded model and the list follow every change, undo and redo', async () => {
  const { project, lead } = newStudio('juman');
  const models = new ModelCache(project);
  // The two widths of one word share their place in the model.
  const WORDS = ['天気予報', '天気予報士', 'ＰＣ修理', 'PC修理'];
  const actions = fc.tuple(
    fc.constantFrom('add', 'remove', 'undo', 'redo'),
    fc.subarray(WORDS, { minLength: 1 }),
  );
  const property = fc.asyncProperty(actions, async ([action, words]) => {
    if (action === 'add')
      addWords(
        project,
        lead,
        words.map((word) => ({ word })),
      );
    else if (action === 'remove') removeWords(project, lead, words);
    else step(project, lead, action);
    const entries = listEntries(project);
    const has = (word) => entries.some((entry) => entry.word.normalize('NFKC') === word);
    const model = await models.latest();
    for (const word of ['天気予報', 'PC修理'])
      expect(cut(model, `${word}を見る`)[0] === word).toBe(has(word));
    expect(findWords({ project }, lead, { filter: '', count: 9 }).entries).toEqual(entries);
    expect(findWords({ project }, lead, { filter: 'ＰＣ', count: 9 }).entries).toEqual(
      entries.filter(({ word }) => word.endsWith('修理')),
    );
  });
  await fc.assert(property, { seed: 12, numRuns: 60, endOnFailure: true });
});

test.each([
  ['名詞', '名詞-普通名詞', '名詞-普通名詞-一般', '名詞'],
  ['名詞-一般', '名詞-普通名詞', '名詞-普通名詞-一般', '名詞'],
  ['さ変名詞', '名詞-サ変名詞', '名詞-普通名詞-サ変可能', '名詞'],
  ['姓', '名詞-人名', '名詞-固有名詞-人名-姓', '名詞'],
  ['名詞-固有名詞-地域-一般', '名詞-地名', '名詞-固有名詞-地名-一般', '名詞'],
  ['名詞,固有名詞,一般,*', '名詞-固有名詞', '名詞-固有名詞-一般', '名詞'],
  ['動詞ラ行五段', '動詞', '動詞-一般', '動詞'],
  ['形容動詞', '形容詞', '形状詞-一般', '形容動詞'],
  ['短縮よみ', undefined, undefined, undefined],
])('the tag %s has its counterpart in each standard', (tag, ...expected) => {
  expect(
    ['juman', 'unidic', 'custom'].map((standard) => counterpartsIn(STANDARD_TAGS[standard])(tag)),
  ).toEqual(expected);
});

test('a file is added as its preview showed, and a tag with no counterpart is named', () => {
  const { project, lead } = newStudio('juman');
  const rows = '用語,読み,品詞\n咳嗽,がいそう,名詞\n嘔吐,おうと,症状名\n咳嗽,せき,名詞\n';
  const path = join(scratch({ 'a.csv': rows }), 'a.csv');
  const preview = previewWordFile(project, { path });
  expect(preview.notes.at(-1).en).toMatch(/nothing like 症状名 \(1\)/);
  expect(importWordFile(project, lead, { path })).toMatchObject({ added: preview.words, known: 1 });
  expect(listEntries(project)).toEqual(preview.first);
  expect(preview.first[0]).toEqual({ word: '咳嗽', reading: 'がいそう', pos: '名詞-普通名詞' });
});
