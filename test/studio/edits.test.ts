import { expect, test, vi } from 'vitest';
import { getSentence } from '../../src/project/sentences.ts';
import { step } from '../../src/studio/edit/history.ts';
import { historyOf } from '../../src/studio/edit/revisions.ts';
import { firstUnfinished, itemFor } from '../../src/studio/edit/item.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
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

test('a document whose import was undone is refused with the cause', () => {
  const { add, project, lead } = newStudio();
  add({ 'a.txt': '猫だ\n' });
  step(project, lead, 'undo');
  expect(() => firstUnfinished(project, lead, 1)).toThrow(/import may have been undone/);
});

test('the history of a sentence that was split and joined again and again reads each ancestor once', () => {
  const { add, project, lead } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  let id = 1;
  for (let round = 0; round < 12; round++)
    [id] = joinSentences(project, lead, splitSentence(project, lead, id, 2)[0]);
  const queries = vi.spyOn(project, 'all');
  expect(historyOf(project, lead, id)).toHaveLength(25);
  expect(queries.mock.calls.filter(([sql]) => sql.includes('FROM changes'))).toHaveLength(1);
});

test("a split or join gives each new sentence its document's next number", () => {
  const { add, project, lead } = newStudio();
  add({ 'a.txt': '猫が鳴く\n犬も鳴く\n', 'b.txt': '鳥が鳴く\n' }, { format: 'raw' });
  const numberOf = (id) => Number(getSentence(project, id).uid.split('-')[1]);
  const [last, other] = [numberOf(2), numberOf(3)];
  const made = [...splitSentence(project, lead, 2, 2), ...joinSentences(project, lead, 1)];
  expect(made.map(numberOf)).toEqual([last + 1, last + 2, last + 3]);
  expect(splitSentence(project, lead, 3, 2).map(numberOf)).toEqual([other + 1, other + 2]);
});
