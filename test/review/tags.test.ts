import { expect, test } from 'vitest';
import { allGold } from '../../src/project/annotations.ts';
import { listEntries } from '../../src/project/dictionary.ts';
import { addWords } from '../../src/studio/dictionary/words.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { wordAttributes } from '../../src/studio/attributes.ts';
import { saveTagSet, tagSetOf, tagUse } from '../../src/studio/tags/tag-set.ts';
import { asFile } from '../support/studio.ts';
import { newWorkspace } from './support.ts';

function tagged(raw, lines) {
  const studio = newWorkspace({ raw });
  studio.add({ 'gold.txt': asFile(lines) }, { format: 'kytea', as: 'gold', split: 'train' });
  const { project } = studio;
  return {
    ...studio,
    tags: () =>
      allGold(project).map((gold) => wordAttributes(project, gold, gold.annotations).map(({ pos }) => pos)),
  };
}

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
