import { expect, test } from 'vitest';
import { commit } from '../../src/project/log.ts';
import { loadRanks, RANK_BLOCK } from '../../src/project/ranks.ts';
import { settingChange } from '../../src/project/settings.ts';
import { Workspace } from '../../src/studio/cache/workspace.ts';
import { addWords } from '../../src/studio/dictionary/words.ts';
import { step } from '../../src/studio/edit/history.ts';
import { isListEmpty, mostDoubtful, nextQuestions } from '../../src/studio/queue/queue.ts';
import { rankBlocks, rankProject } from '../../src/studio/queue/rank.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { HELD_OUT } from '../support/sentences.ts';
import { asFile, asRaw, madeUpLines, newStudio } from '../support/studio.ts';
import { idsOf, newTeam } from '../team/support.ts';

const LINES = madeUpLines(500);
const STRANGE = [
  'すもももももももものうち',
  'うらにわにはにわとりがいる',
  '東京特許許可局長今日急遽休暇',
  'ここではきものをぬぐ',
];

async function trained() {
  const studio = newStudio();
  studio.add({ 'gold.txt': asFile(LINES.slice(0, 100)) }, { format: 'words', split: 'train' });
  await trainProject(studio.project, {});
  const workspace = new Workspace(studio.project);
  return {
    ...studio,
    next: (request) => nextQuestions(workspace, studio.lead, { mode: 'sentence', count: 10, ...request }),
  };
}

test('doubtful sentences come first, and forty copies of a template do not fill a batch', async () => {
  const { project, lead, add } = await trained();
  const copies = Array.from({ length: 40 }, (_, i) => `ぬれおかきを${i + 10}こずつつつんでおくりとどけた`);
  add({ 'pool.txt': asRaw([...LINES.slice(100), ...copies, ...STRANGE]) }, { split: 'train' });
  const batch = await mostDoubtful(project, lead, 'sentence', 5);
  expect(batch.map(({ text }) => text)).toEqual(expect.arrayContaining(STRANGE));
  const margins = batch.map(({ reason }) => reason.margin);
  expect(margins).toEqual(margins.toSorted((a, b) => a - b));
  expect(batch.filter(({ text }) => copies.includes(text))).toHaveLength(1);
});

test('a word question covers the doubtful gap, and what was decided is kept and not asked again', async () => {
  const { add, next, decide, lead } = await trained();
  add({ 'pool.txt': asRaw(STRANGE.slice(0, 1)) }, { split: 'train' });
  const [first] = await next({ mode: 'word' });
  const { gap } = first.reason;
  expect(first.span.start <= gap && gap + 1 < first.span.end).toBe(true);
  const opposite = first.shown[gap] === '|' ? '-' : '|';
  decide(first.id, first.own.slice(0, gap) + opposite + first.own.slice(gap + 1), lead, 'decide');
  const [second] = await next({ mode: 'word' });
  expect(second.reason.gap).not.toBe(gap);
  expect([second.shown[gap], second.margins[gap]]).toEqual([opposite, null]);
  expect((await next({ mode: 'unfinished' })).map(({ id }) => id)).toEqual([first.id]);
});

test('dev is mixed in whole, never with the latest model, and without suggestions if they are off', async () => {
  const { project, lead, add, next } = await trained();
  add({ 'pool.txt': asRaw(LINES.slice(100, 400)) });
  const heldOut = async () =>
    (await next({ mode: 'word', count: 20 })).filter(({ split }) => split !== 'train');
  expect(await heldOut()).toMatchObject([
    { split: 'dev', span: null, reason: { kind: 'held-out' }, suggestedBy: 'script' },
  ]);
  await trainProject(project, { seed: 2 });
  expect((await heldOut())[0].suggestedBy).toBe('frozen');
  commit(project, lead, { action: 'setting', changes: [settingChange('assistHeldOut', false)] });
  expect((await heldOut())[0]).toMatchObject({
    suggestedBy: 'none',
    shown: expect.not.stringContaining('|'),
  });
});

test('with no model the queue still hands out every sentence once, minding skips, scope and undo', async () => {
  const { project, lead, add, decide, edit } = newStudio();
  add({ 'a.txt': asRaw([...LINES.slice(0, 11), '胃']) });
  const other = add({ 'b.txt': asRaw(STRANGE) }, { split: 'train' });
  const workspace = new Workspace(project);
  const ids = async (request) =>
    (await nextQuestions(workspace, lead, { mode: 'sentence', count: 50, ...request }))
      .map(({ id }) => id)
      .sort((a, b) => a - b);
  expect(await ids({ source: other.id, exclude: [13] })).toEqual([14, 15, 16]);
  expect(await ids({ mode: 'document', after: 10 })).toEqual([11, 12]);
  edit(2, { action: 'skip', on: true });
  const all = await nextQuestions(workspace, lead, { mode: 'sentence', count: 50 });
  expect(all).toHaveLength(15);
  for (const { id, shown } of all) decide(id, shown);
  expect([await ids(), await ids({ mode: 'skipped' })]).toEqual([[], [2]]);
  step(project, lead, 'undo');
  expect(await ids()).toEqual([all.at(-1).id]);
});

test('threads rank a large pool just as one thread does', async () => {
  const lines = Array.from({ length: 12 * RANK_BLOCK }, (_, i) => STRANGE[i % STRANGE.length] + i);
  const { project, add } = await trained();
  add({ 'pool.txt': asRaw(lines) }, { format: 'raw', sentences: 'lines', split: 'train' });
  await rankProject(project);
  const together = loadRanks(project);
  project.run('DELETE FROM ranks');
  const order = { blocks: 13, taken: new Int32Array(1) };
  rankBlocks(project, await new Workspace(project).models.latest(), order);
  const blocks = Array.from({ length: 13 }, (_, i) =>
    together.subarray(2 * RANK_BLOCK * i).subarray(0, 2 * RANK_BLOCK),
  );
  expect(blocks.filter((scores) => scores.some((score) => score > 0))).toHaveLength(13);
  expect(Buffer.from(together.buffer).equals(Buffer.from(loadRanks(project).buffer))).toBe(true);
});

test("the project's words reach the starter for train, and never the one for dev and test", async () => {
  const { project, lead } = newStudio('juman');
  const { models } = new Workspace(project);
  const cuts = async () => Object.values(await models.both()).map((model) => model.cutAll(['天気予報だ'])[0]);
  expect(await cuts()).toEqual(['-|-|', '-|-|']);
  addWords(project, lead, [{ word: '天気予報' }]);
  expect(await cuts()).toEqual(['---|', '-|-|']);
});

test('thousands of lines that ask one question leave room for the others', async () => {
  const { project, lead, add } = newStudio('juman');
  const others = HELD_OUT.map((line) => line.replaceAll(' ', ''));
  add({ 'a.txt': asFile([...STRANGE, ...others]) }, { format: 'raw', sentences: 'lines', split: 'train' });
  const [{ text }] = await mostDoubtful(project, lead, 'sentence', 1);
  // They differ by a mark at the end, so they are not copies.
  const alike = Array.from({ length: 3000 }, (_, i) => `${text}、${String.fromCodePoint(0x4e00 + i)}`);
  const lines = [...Array(3000).fill(text), ...alike];
  add({ 'b.txt': asFile(lines) }, { format: 'raw', sentences: 'lines', split: 'train' });
  const repeats = (batch) => batch.filter((item) => item.text.startsWith(text)).length;
  expect(repeats(await mostDoubtful(project, lead, 'sentence', 20))).toBe(1);
});

test('copies are put off where there is no model to rank by', async () => {
  const { next, lead } = newTeam([...Array(3000).fill('広告 です'), ...HELD_OUT.slice(0, 19)]);
  const batch = await next(lead, { count: 20 });
  expect(new Set(batch.map(({ text }) => text)).size).toBe(20);
});

test('more copies than are read past make the batch short, and neither they nor dev fill it', async () => {
  const { next, lead, add } = newTeam(Array(5100).fill('広告 です'));
  add({ 'test.txt': asRaw(LINES.slice(0, 30)) }, { split: 'test' });
  expect((await next(lead, { count: 20 })).map(({ text }) => text)).toEqual(['広告です']);
});

test('a sentence that was begun and then skipped is unfinished', async () => {
  const { next, lead, decide, edit, workspace } = newTeam(['猫 が 鳴く', '犬 だ']);
  expect(await isListEmpty(workspace, lead, 'unfinished', {})).toBe(true);
  decide(1, '|??', lead, 'decide');
  edit(1, { action: 'skip', on: true });
  expect(idsOf(await next(lead, { mode: 'unfinished' }))).toEqual([1]);
  expect(await isListEmpty(workspace, lead, 'unfinished', {})).toBe(false);
});

test('asking anew does not put dev and test off', async () => {
  const { next, lead } = newTeam(HELD_OUT, 'custom', {});
  const placeOfFirst = async (sinceHeldOut) =>
    (await next(lead, { count: 20, sinceHeldOut })).findIndex(({ reason }) => reason.kind === 'held-out');
  expect([await placeOfFirst(0), await placeOfFirst(3), await placeOfFirst(9)]).toEqual([4, 1, 0]);
});
