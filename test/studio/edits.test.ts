import { expect, test } from 'vitest';
import { getSentence } from '../../src/project/sentences.ts';
import { firstUnfinished, itemFor } from '../../src/studio/edit/item.ts';
import { newStudio } from '../support/studio.ts';

test('a tag that a window has not seen is not overwritten, while other fields merge', () => {
  const { add, edit, project, lead } = newStudio();
  add({ 'a.txt': '猫 が 鳴く\n' }, { format: 'words' });
  const cat = { start: 0, end: 1 };
  const tag = (fields, seen) => edit(1, { action: 'attributes', attributes: [{ ...cat, ...fields }], seen });
  tag({ pos: '名詞' }, []);
  expect(() => tag({ pos: '動詞' }, [])).toThrow('another window');
  tag({ reading: 'ねこ' }, []);
  tag({ pos: '名詞-普通名詞' }, [{ ...cat, pos: '名詞' }]);
  const { attributes } = itemFor(project, { latest: null, frozen: null }, lead, getSentence(project, 1));
  expect(attributes).toEqual([{ ...cat, pos: '名詞-普通名詞', reading: 'ねこ' }]);
});

test('reading a document goes on at its first unfinished sentence', () => {
  const { add, decide, project, lead } = newStudio();
  add({ 'a.txt': '猫だ\n犬だよ\n' }, { format: 'raw', split: 'train' });
  decide(1, '|');
  decide(2, '|?');
  expect(firstUnfinished(project, lead, 1)).toBe(2);
  decide(2, '||');
  expect(firstUnfinished(project, lead, 1)).toBeNull();
});
