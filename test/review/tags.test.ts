import { expect, test } from 'vitest';
import { allGold } from '../../src/project/annotations.ts';
import { listEntries } from '../../src/project/dictionary.ts';
import { addWords } from '../../src/studio/dictionary/words.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { wordAttributes } from '../../src/studio/attributes.ts';
import { missingAttributes } from '../../src/studio/tags/missing.ts';
import { suggestTags } from '../../src/studio/tags/suggest.ts';
import { saveTagSet, tagSetOf, tagUse } from '../../src/studio/tags/tag-set.ts';
import { asFile } from '../support/studio.ts';
import { newWorkspace } from './support.ts';

function tagged(raw, lines, split = 'train') {
  const studio = newWorkspace({ raw });
  studio.add({ 'gold.txt': asFile(lines) }, { format: 'kytea', as: 'gold', split });
  const { workspace, lead, project } = studio;
  return {
    ...studio,
    suggest: (sentence, gaps) => suggestTags(workspace, lead, { sentence, gaps }),
    tags: () =>
      allGold(project).map((gold) => wordAttributes(project, gold, gold.annotations).map(({ pos }) => pos)),
    missing: async () => (await missingAttributes(workspace, lead, { count: 9 })).words,
  };
}

test('tags are suggested from gold in like settings, then from the dictionary', async () => {
  const { suggest, project, lead, edit } = tagged(
    ['雨で犬', '駅で'],
    ['雨/名詞/あめ で/助動詞/で', '家/名詞/いえ で/助詞/で', '庭/名詞/にわ で/助詞/で'],
  );
  addWords(project, lead, [{ word: '犬', pos: '名詞', reading: 'いぬ' }]);
  expect(await suggest(1, '||')).toEqual([
    { start: 0, end: 1, pos: '名詞', reading: 'あめ' },
    { start: 1, end: 2, pos: '助動詞', reading: 'で' },
    { start: 2, end: 3, pos: '名詞', reading: 'いぬ' },
  ]);
  expect(await suggest(2, '|')).toEqual([{ start: 1, end: 2, pos: '助詞', reading: 'で' }]);
  edit(3, { action: 'attributes', attributes: [{ start: 0, end: 1, reading: 'あま' }] });
  expect((await suggest(1, '||'))[0].reading).toBe('あま');
});

test('the tags of test are not suggested for train', async () => {
  expect(await tagged(['雨だ'], ['雨/名詞/あめ'], 'test').suggest(1, '|')).toEqual([]);
});

test("with no gold, the starter's dictionary gives tags of the tag set", async () => {
  const { workspace, lead } = newWorkspace({ raw: ['猫が鳴いた。'], standard: 'juman' });
  expect(await suggestTags(workspace, lead, { sentence: 1, gaps: '||--|' })).toMatchObject([
    { pos: '名詞-普通名詞' },
    { pos: '助詞-格助詞' },
    { pos: '動詞', conjugationForm: 'タ形' },
    { pos: '特殊-句点' },
  ]);
});

test('words that lost their attributes in a correction are listed until they are filled', async () => {
  const { missing, decide, edit } = tagged(
    [],
    ['天気予報/名詞/てんきよほう だ/助動詞/だ', '天気/名詞/てんき'],
  );
  expect(await missing()).toEqual([]);
  decide(1, '-|-|');
  expect(await missing()).toMatchObject([
    {
      sentence: 1,
      start: 0,
      end: 2,
      lost: ['reading', 'pos'],
      suggested: { reading: 'てんき', pos: '名詞' },
    },
    { sentence: 1, start: 2, end: 4, lost: ['reading', 'pos'], suggested: null },
  ]);
  const attributes = [
    { start: 0, end: 2, reading: 'てんき', pos: '名詞' },
    { start: 2, end: 4, pos: '名詞' },
  ];
  edit(1, { action: 'attributes', attributes });
  expect(await missing()).toMatchObject([{ start: 2, lost: ['reading'] }]);
});

test('deleting a tag in use shows its count first, and undo brings the annotations back', async () => {
  const { workspace, lead, project, tags, edit, person } = tagged(
    [],
    ['雨/名詞/あめ だ/助動詞/だ', '晴れ/動詞/はれ'],
  );
  edit(2, { action: 'attributes', attributes: [{ start: 0, end: 2, pos: '名詞' }] }, person('A'));
  addWords(project, lead, [{ word: '犬', pos: '名詞' }]);
  const [base, before] = [tagSetOf(project), tags()];
  const without = base.filter((tag) => tag !== '名詞');
  const save = (base, tags, confirmed = 0) => saveTagSet(workspace, lead, { base, tags, confirmed });

  expect(await save(base, without)).toEqual({ saved: false, inUse: [{ tag: '名詞', count: 3 }] });
  expect([tagSetOf(project), tags()]).toEqual([base, before]);
  const { entry } = await save(base, without, 3);
  expect([tags(), listEntries(project)]).toEqual([[[undefined, '助動詞'], [undefined]], [{ word: '犬' }]]);
  expect(await tagUse(workspace, lead, null)).toEqual({ inUse: [{ tag: '助動詞', count: 1 }], entry });
  await expect(save(base, ['名詞'])).rejects.toThrow('another window');

  await save(without, [...without, '名詞']);
  revertEntry(project, lead, entry);
  expect([tags(), listEntries(project)]).toEqual([before, [{ word: '犬', pos: '名詞' }]]);
});
