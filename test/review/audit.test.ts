import { expect, test, vi } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { putSetting } from '../../src/project/settings.ts';
import { auditProject } from '../../src/studio/audit/audit.ts';
import { findingsOf, markIntended } from '../../src/studio/audit/findings.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { runTrainer } from '../../src/training/index.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, kireme, madeUpLines } from '../support/studio.ts';
import { newWorkspace } from './support.ts';

vi.mock('../../src/training/index.ts', { spy: true });
vi.mock('../../src/studio/models/starter.ts', { spy: true });

const TWO_WAYS = ['𩸽 と 天気予報 だ', '天気 予報 を 見る', 'あの 天気 予報', '悪天気 予報'];

function audited(content) {
  const studio = newWorkspace(content);
  const { project, lead, workspace } = studio;
  return {
    ...studio,
    audit: (job) => auditProject(project, lead, {}, job),
    open: () => findingsOf(workspace, lead).findings.filter(({ state }) => state === 'open'),
  };
}

test('a string that gold cuts in two ways is found without a model, until it is fixed', async () => {
  const { audit, open, decide, workspace, lead } = audited({ gold: TWO_WAYS });
  expect(findingsOf(workspace, lead)).toBeNull();
  expect((await audit()).notes[0].en).toMatch(/too little gold/);
  const variants = [
    { gaps: '-|-', count: 2 },
    { gaps: '---', count: 1 },
  ];
  expect(open()).toMatchObject([
    {
      sentence: 1,
      gap: 3,
      start: 2,
      end: 6,
      proposed: '-|-',
      margin: null,
      variation: { text: '天気予報', variants },
    },
  ]);
  decide(1, '???|??', lead, 'decide');
  expect(open()).toEqual([]);
});

test('an audit says how it read the dictionary that it was given', async () => {
  const { project, lead } = audited({ gold: TWO_WAYS });
  const dictionaries = [scratch({ 'a.csv': 'No,用語\n1,咳嗽\n' })];
  expect((await auditProject(project, lead, { dictionaries })).notes[0].en).toMatch(/1 word from column 2/);
});

test('of two ways that are as common, correcting one settles the other', async () => {
  const { audit, open, decide, lead } = audited({ gold: ['市 町 だ', '市町 を'] });
  await audit();
  expect(open()).toHaveLength(2);
  decide(1, '-?', lead, 'decide');
  expect(open()).toEqual([]);
});

test('an intended finding stays hidden, through another audit, until that gold changes', async () => {
  const { audit, open, decide, workspace, lead, project } = audited({ gold: TWO_WAYS });
  await audit();
  const intend = () => markIntended(workspace, lead, { sentence: 1, gap: 3, intended: true });
  revertEntry(project, lead, intend());
  expect(open()).toHaveLength(1);
  intend();
  await audit();
  decide(1, '-?????', lead, 'decide');
  expect(open()).toEqual([]);
  decide(1, '-????-', lead, 'decide');
  expect(open()).toHaveLength(1);
  expect(() => markIntended(workspace, lead, { sentence: 2, gap: 0, intended: true })).toThrow('out of date');
});

test('test is judged, but neither a model nor a finding in train draws on it', async () => {
  const lines = madeUpLines(200);
  const { audit, add, open, project } = audited({ gold: [...lines.slice(0, 180), '気象 庁 で'] });
  const held = [...lines.slice(180), '気象庁 が', '気象庁 を', '今朝 、 先生 が 公園 で 手 紙を 見た 。'];
  add({ 'test.txt': asFile(held) }, { format: 'words', as: 'gold', split: 'test' });
  runTrainer.mockClear();
  const fractions = [];
  await audit({ progress: ({ fraction }) => fractions.push(fraction) });

  const learnt = runTrainer.mock.calls.map(([request]) =>
    [...request.train, ...request.dev].map(({ text }) => text),
  );
  const leftOut = (line) => learnt.filter((texts) => !texts.includes(line.replaceAll(' ', ''))).length;
  expect(new Set(held.map(leftOut))).toEqual(new Set([5]));
  expect(new Set(lines.slice(0, 180).map(leftOut))).toEqual(new Set([1]));
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  // The moved cut is two gaps and one finding.
  expect(open().filter(({ sentence }) => sentence === 204)).toMatchObject([
    { start: 9, end: 12, proposed: '-|' },
  ]);
  expect(open().filter(({ sentence, variation }) => sentence === 181 && variation)).toEqual([]);

  putSetting(project, 'assistHeldOut', false);
  // The same gold would give the same models again.
  for (const { value } of runTrainer.mock.results) runTrainer.mockReturnValueOnce(value);
  await audit().finally(() => runTrainer.mockReset());
  expect(open().filter(({ split, margin }) => split === 'test' && margin !== null)).toEqual([]);
});

test('the starter judges only text that it has not seen', async () => {
  const lines = madeUpLines(150);
  const { audit, open } = audited({
    gold: ['今朝 、 先生が 公園 で 手紙 を 見た 。', '昨日 、 先生が 台所 で 地図 を 見た 。'],
  });
  const examples = [...lines, '今朝 、 先生 が 公園 で 手紙 を 見た 。'].map((line) => ({
    text: line.replaceAll(' ', ''),
    gaps: line
      .split(' ')
      .map((word) => '-'.repeat(word.length - 1))
      .join('|'),
  }));
  const { bytes } = await runTrainer({
    kind: 'train',
    train: examples,
    dev: [],
    standard: 'custom',
    preset: 'fast',
    seed: 1,
    backend: 'wasm',
  });
  expect((await loadModel(bytes)).hasSeen('昨日、先生が台所で地図を見た。')).toBe(false);
  starterFor.mockReturnValue(bytes);
  await audit().finally(() => starterFor.mockReset());
  expect(open().map(({ sentence, gap }) => [sentence, gap])).toEqual([[2, 4]]);
});

test('the commands audit, search and fix', () => {
  const { path, goldWords } = audited({ gold: TWO_WAYS });
  const json = (...args) => JSON.parse(kireme([...args, '--json']).stdout);
  const [hit] = json('search', path, '天気予報|', '--by', 'cut', '--in', 'gold');
  expect(hit).toMatchObject({ start: 2, end: 6, left: '𩸽|と', cut: '|天気予報|', right: 'だ', gold: true });
  expect(json('audit', path, '--top', '5')).toMatchObject([
    { id: hit.id, text: '𩸽と天気予報だ', offset: 4, gold: '天気予報', proposed: '天気|予報' },
  ]);
  expect(json('search', path, '天気予報', '--fix', '天気|予報')).toMatchObject([{ fixed: '|天気|予報|' }]);
  expect(goldWords()).toEqual(TWO_WAYS);
  expect(kireme(['search', path, '天気予報', '--fix', '天気|予報', '--apply']).stderr).toMatch('Fixed 1 hit');
  expect(goldWords()[0]).toBe('𩸽 と 天気 予報 だ');
  expect(kireme(['search', path, '(', '--by', 'regex'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching('not a regular expression'),
  });
  expect(kireme(['search', path, '天気', '--apply']).status).toBe(1);
});
