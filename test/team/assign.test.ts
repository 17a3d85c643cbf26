import { expect, test, vi } from 'vitest';
import { allDuties } from '../../src/project/assignments.ts';
import { getSentence } from '../../src/project/sentences.ts';
import { addWordFrom } from '../../src/studio/dictionary/words.ts';
import { step } from '../../src/studio/edit/history.ts';
import { historyOf } from '../../src/studio/edit/revisions.ts';
import { itemFor } from '../../src/studio/edit/item.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { visibleGold } from '../../src/studio/cache/visible.ts';
import { assign, withdraw } from '../../src/studio/team/assign.ts';
import { addPerson, listMembers } from '../../src/studio/people.ts';
import { trainingData } from '../../src/studio/models/data.ts';
import { madeUpLines } from '../support/studio.ts';
import { gaps, idsOf, newTeam } from './support.ts';

const NO_MODELS = { latest: null, frozen: null };
const LINES = madeUpLines(200);

test('the overlap goes round all pairs, loads are even, and dev and test get their share', async () => {
  const { project, lead, workspace, add, next, a, b, c } = newTeam(LINES.slice(0, 140), 'juman');
  add({ 'dev.txt': LINES.slice(140, 170).join('\n').replaceAll(' ', '') }, { split: 'dev' });
  add({ 'test.txt': LINES.slice(170).join('\n').replaceAll(' ', '') }, { split: 'test' });
  const result = await assign(project, lead, { people: ['A', 'B', 'C'], sentences: 120, overlap: 25 });
  expect(result).toMatchObject({ sentences: 120, blind: 30, people: Array(3).fill({ sentences: 50 }) });
  const duties = [...allDuties(project)];
  const count = (values) =>
    values.reduce((counts, value) => ({ ...counts, [value]: (counts[value] ?? 0) + 1 }), {});
  expect(count(duties.map(([, group]) => group.map(({ person }) => person).join()))).toEqual({
    ...{ [a.id]: 30, [b.id]: 30, [c.id]: 30 },
    ...{ [`${a.id},${b.id}`]: 10, [`${a.id},${c.id}`]: 10, [`${b.id},${c.id}`]: 10 },
  });
  expect(count(duties.map(([id]) => getSentence(project, id).split))).toEqual({
    train: 96,
    dev: 12,
    test: 12,
  });

  const asked = await next(a);
  expect(idsOf(asked.slice(0, 50))).toEqual([...workspace.roster.waitingFor(a.id)].sort((x, y) => x - y));
  expect(asked.slice(50).filter(({ id }) => allDuties(project).has(id))).toEqual([]);
  expect(
    asked.filter(({ split }) => split !== 'train').every(({ suggestedBy }) => suggestedBy === 'frozen'),
  ).toBe(true);
  await expect(assign(project, lead, { people: ['A'], sentences: 5, overlap: 0 })).rejects.toThrow(
    /No sentence is left/,
  );
  step(project, lead, 'undo');
  expect(listMembers(workspace).map(({ assigned }) => assigned)).toEqual([0, 0, 0, 0]);
});

test('a blind sentence that one person finished stays open for the other, as if nothing had happened', async () => {
  const { project, lead, workspace, give, decide, edit, next, a, b, c } = newTeam([
    '高 血圧 症',
    '猫 が 鳴く',
  ]);
  give([1], a, b);
  const before = await next(b, { count: 1 });
  decide(1, gaps('高 血圧 症'), a);
  edit(1, { action: 'attributes', attributes: [{ start: 0, end: 1, pos: '接頭辞' }] }, a);
  edit(1, { action: 'flag', note: '高|血圧 では？' }, a);

  expect(await next(b, { count: 1 })).toEqual(before);
  for (const mode of ['unfinished', 'flagged']) expect(await next(b, { mode })).toEqual([]);
  for (const person of [b, c]) {
    expect(itemFor(project, NO_MODELS, person, getSentence(project, 1))).toMatchObject({
      decided: '???',
      attributes: [],
      flags: [],
    });
    expect(historyOf(project, person, 1)).toEqual([]);
    expect(visibleGold(workspace, person)(1)).toBeUndefined();
  }
  // Nor is one answer gold to the lead.
  expect(itemFor(project, NO_MODELS, lead, getSentence(project, 1)).decided).toBe('???');
  expect(trainingData(project).train).toEqual([]);
  expect(() => addWordFrom(project, a, 1, { word: '血圧' })).toThrow(/blind/);

  decide(1, gaps('高血圧 症'), b);
  expect(trainingData(project).train).toMatchObject([{ gaps: '?-|' }]);
  expect(idsOf(await next(c))).toEqual([2]);
});

test("while blind items wait, precedent holds nobody else's decisions on any sentence", () => {
  const { workspace, add, give, decide, a, b } = newTeam(['高 血圧 症', '低 血圧 症']);
  add({ 'gold.txt': '血圧 を 測る\n' }, { format: 'words', split: 'train' });
  give([1], a, b);
  decide(2, '|-|', a);
  expect([2, 3].map((id) => visibleGold(workspace, b)(id)?.gaps)).toEqual([undefined, '-||-']);
  decide(1, '|-|', b);
  expect(visibleGold(workspace, b)(2).gaps).toBe('|-|');
});

test('a lead who takes part is as blind as the rest, and taking work back unseals it', () => {
  const { project, lead, give, decide, a } = newTeam(['高 血圧 症']);
  give([1], lead, a);
  decide(1, '|-|', a);
  expect(itemFor(project, NO_MODELS, lead, getSentence(project, 1)).decided).toBe('???');
  expect(historyOf(project, lead, 1).map(({ entry }) => entry?.action)).toEqual(['team', undefined]);
  expect(withdraw(project, lead, 'lead').sentences).toBe(1);
  expect(trainingData(project).train).toHaveLength(1);
});

test('the halves of a blind sentence are as blind, and so is the whole that they came from', async () => {
  const { project, give, decide, next, a, b } = newTeam(['猫 だ 犬 だ']);
  give([1], a, b);
  decide(1, '|||', a);
  const halves = splitSentence(project, a, 1, 2);
  expect((await next(b)).map(({ decided }) => decided)).toEqual(['?', '?']);
  expect(idsOf(await next(b))).toEqual(halves);
  expect(itemFor(project, NO_MODELS, b, getSentence(project, 1)).decided).toBe('???');
});

test("nobody is asked, or may do, what is in another's hands, until the lease runs out", async () => {
  const { project, give, decide, edit, next, a, b, c } = newTeam(LINES.slice(0, 10));
  give([1], c);
  const [mine, theirs] = [idsOf(await next(a, { count: 4 })), idsOf(await next(b))];
  expect([...mine, ...theirs].sort((x, y) => x - y)).toEqual([2, 3, 4, 5, 6, 7, 8, 9, 10]);
  expect(idsOf(await next(b, { mode: 'document', document: 1 }))).toEqual(theirs);
  for (const id of [1, mine[0]]) {
    expect(() => decide(id, gaps(LINES[id - 1]), b)).toThrow(/Someone else/);
    expect(() => edit(id, { action: 'exclude', on: true }, b)).toThrow(/Someone else/);
    expect(() => joinSentences(project, b, id)).toThrow(/Someone else/);
  }
  edit(mine[1], { action: 'skip', on: true }, a);
  expect(idsOf(await next(b, { exclude: theirs }))).toEqual([mine[1]]);

  vi.setSystemTime(Date.now() + 3_600_000);
  try {
    expect(idsOf(await next(b))).toContain(mine[0]);
    // Work that was held up by a lost connection is still taken.
    decide(mine[0], gaps(LINES[mine[0] - 1]), a);
  } finally {
    vi.useRealTimers();
  }
});

test('a name is text, and two people cannot have names that look alike', () => {
  const { project } = newTeam(['猫']);
  expect(addPerson(project, ' <img src=x> ').name).toBe('<img src=x>');
  for (const name of ['a', 'Ａ', 'A ']) expect(() => addPerson(project, name)).toThrow(/already in the team/);
  for (const name of [' ', 'x\ny']) expect(() => addPerson(project, name)).toThrow(/one line/);
});

test('a sentence returns to the pool when its confirmation or its assignment is undone', async () => {
  const { project, lead, give, decide, next, a, b } = newTeam(['猫 だ', '犬 だ']);
  decide(1, '|', a);
  give([2], a);
  expect(await next(b)).toEqual([]);
  for (const person of [a, lead]) step(project, person, 'undo');
  expect(idsOf(await next(b))).toEqual([1, 2]);
});
