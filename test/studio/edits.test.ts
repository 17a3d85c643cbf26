import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { getSentence } from '../../src/project/sentences.ts';
import { step } from '../../src/studio/edit/history.ts';
import { historyOf } from '../../src/studio/edit/revisions.ts';
import { firstUnfinished, itemFor } from '../../src/studio/edit/item.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { sittingOf } from '../../src/studio/edit/sitting.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { asFile, newStudio, treeOf } from '../support/studio.ts';
import { newTeam } from '../team/support.ts';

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

const NO_MODELS = { latest: null, frozen: null };
const itemOf = ({ project, lead }, id, person = lead) =>
  itemFor(project, NO_MODELS, person, getSentence(project, id));

test('a tag stays in the item though the suggestion no longer makes its span a word', () => {
  const studio = newTeam(['試作 品']);
  const word = { start: 0, end: 2, pos: '名詞', reading: '' };
  studio.edit(1, { action: 'attributes', attributes: [word] });
  expect(itemOf(studio, 1)).toMatchObject({ shown: '--', attributes: [word] });
});

test('a verb that is retagged as a noun leaves without its conjugation, after a split too', async () => {
  const studio = newStudio('juman');
  const { project, lead, folder } = studio;
  const lines = [
    '# S-ID:1-1',
    '* 0 -1D',
    '動き うごき 動く 動詞 * 子音動詞カ行 基本連用形',
    'だ だ * 判定詞 * 判定詞 基本形',
    'EOS',
  ];
  studio.add({ 'a.kc': asFile(lines) }, { format: 'kc', split: 'train' });
  studio.edit(1, { action: 'attributes', attributes: [{ start: 0, end: 2, pos: '名詞-普通名詞' }] });
  const exported = async (name) => {
    await exportProject(project, { format: 'kc', encoding: 'utf-8', out: join(folder, name) });
    return Object.values(treeOf(join(folder, name))).join('\n');
  };
  expect(await exported('whole')).toContain('\n動き うごき * 名詞 普通名詞 * *\n');
  splitSentence(project, lead, 1, 2);
  expect(await exported('split')).toContain('\n動き うごき * 名詞 普通名詞 * *\n');
});

test('a sentence that is split inside a bunsetsu is exported as starting one', async () => {
  const { project, lead, folder, add } = newStudio('unidic');
  const attributes = ['B', 'I'].map((flag, start) => ({
    start,
    end: start + 1,
    bunsetsu: flag,
    longUnit: flag,
  }));
  add({ 'a.jsonl': JSON.stringify({ text: '猫舌', gaps: '|', attributes }) }, { as: 'gold', split: 'train' });
  splitSentence(project, lead, 1, 1);
  await exportProject(project, { format: 'conllu', encoding: 'utf-8', out: join(folder, 'out') });
  expect(Object.values(treeOf(join(folder, 'out'))).join('\n')).toMatch(
    /\n1\t舌\t.*BunsetuBILabel=B\|LUWBILabel=B/,
  );
});

test("someone who calls a word a noun is not shown a colleague's conjugation on it", () => {
  const studio = newTeam(['動き だ']);
  const { a, b, edit } = studio;
  const noun = { start: 0, end: 2, pos: '名詞' };
  const verb = { ...noun, pos: '動詞', conjugationForm: '連用形' };
  edit(1, { action: 'attributes', attributes: [noun] }, b);
  edit(1, { action: 'attributes', attributes: [verb] }, a);
  expect([a, b].map((person) => itemOf(studio, 1, person).attributes)).toEqual([[verb], [noun]]);
});

test('confirming what is on screen rewrites no overruled vote and makes no ruling', () => {
  const studio = newTeam(['高 血圧']);
  const { a, b, lead, decide, edit } = studio;
  decide(1, '|-', a);
  decide(1, '--', b);
  decide(1, '|-');
  expect(itemOf(studio, 1)).toMatchObject({ status: 'da', gold: '?-', shown: '|-' });
  decide(1, '--', lead, 'decide');
  decide(1, '--', a);
  expect(itemOf(studio, 1, a)).toMatchObject({ status: 'ra', own: '|-', shown: '--' });
  edit(1, { action: 'decide', base: '--', gaps: '|-' });
  expect(itemOf(studio, 1, b)).toMatchObject({ status: 'ra', own: '--', shown: '|-' });
});

test('the lead takes a ruling back and keeps the vote beneath it, and an annotator takes back only a vote', () => {
  const studio = newTeam(['高 血圧']);
  const { a, decide, edit } = studio;
  decide(1, '--');
  decide(1, '|-', a);
  edit(1, { action: 'decide', base: '--', gaps: '|-' });
  edit(1, { action: 'decide', base: '|-', gaps: '?-' }, a);
  expect(itemOf(studio, 1, a)).toMatchObject({ status: 'ra', own: '?-', gold: '|-' });
  edit(1, { action: 'decide', base: '|-', gaps: '?-' });
  expect(itemOf(studio, 1)).toMatchObject({ status: 'ga', own: '--', gold: '--' });
});

test('a join is refused past the length that can be imported, and to a sentence that was not seen', () => {
  const { project, lead } = newTeam(['𩸽'.repeat(9999), '。', '雨 だ']);
  expect(() => joinSentences(project, lead, 1, 3)).toThrow('next sentence has just been');
  const [longest] = joinSentences(project, lead, 1, 2);
  expect(() => joinSentences(project, lead, longest)).toThrow('over 10,000 characters');
});

test('a sitting counts the confirmations that stand, and ends after a break', () => {
  const { project, lead, decide } = newTeam(['猫 だ', '犬 だ', '鳥 だ']);
  for (const id of [1, 2, 3]) decide(id, '|');
  const counts = ['undo', 'undo', 'undo', 'redo'].map((direction) => {
    step(project, lead, direction);
    return sittingOf(project, lead.id).confirmed;
  });
  expect(counts).toEqual([2, 1, 0, 1]);
  expect(sittingOf(project, lead.id, Date.now() + 31 * 60_000).confirmed).toBe(0);
});
