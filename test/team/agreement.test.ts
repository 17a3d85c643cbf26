import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotationsOf } from '../../src/project/annotations.ts';
import { lastEntryId } from '../../src/project/log.ts';
import { getSetting } from '../../src/project/settings.ts';
import { step } from '../../src/studio/edit/history.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { agreementOf } from '../../src/studio/team/agreement.ts';
import { disputeOver, listDisputes, rule } from '../../src/studio/team/disputes.ts';
import { trainingData } from '../../src/studio/models/data.ts';
import { kireme, treeOf } from '../support/studio.ts';
import { gaps, newTeam } from './support.ts';

test('高血圧/症 against 高/血圧/症: two gaps of three agree, F1 is 40 and kappa 0.4', () => {
  const { path, add, sentences } = newTeam(['高血圧症']);
  add({ 'a.txt': '高血圧 症\n' }, { format: 'words', annotator: 'A' });
  add({ 'b.txt': '高 血圧 症\n' }, { format: 'words', annotator: 'B' });
  expect(sentences()).toHaveLength(1);
  // Observed 2/3; by chance 1/3 × 2/3 + 2/3 × 1/3 = 4/9; (2/3 − 4/9) / (1 − 4/9) = 0.4.
  expect(JSON.parse(kireme(['agreement', path, '--json']).stdout)).toEqual({
    pairs: [{ a: 'A', b: 'B', f1: 40, kappa: expect.closeTo(0.4, 10), sentences: 1, gaps: 3, agreed: 2 }],
    sentences: 1,
    disputedGaps: 1,
    disputedWords: 0,
    disputes: [{ text: '高血圧', cases: 1 }],
  });
});

test('F1 and kappa equal those from sets of spans and a two-by-two table', () => {
  const { workspace, lead, decide, a, b } = newTeam(
    Array.from({ length: 5 }, (_, i) => `あいうえおかき${i}`),
  );
  const answer = fc.oneof(fc.stringMatching(/^[|-]{7}$/), fc.stringMatching(/^[|?-]{7}$/));
  const spans = (marks, id) =>
    [...`${marks}|`.matchAll(/-*\|/g)].map((word) => `${id} ${word.index} ${word[0].length}`);
  fc.assert(
    fc.property(fc.array(fc.tuple(answer, answer), { minLength: 5, maxLength: 5 }), (rows) => {
      rows.forEach((row, i) => [a, b].forEach((person, j) => decide(i + 1, row[j], person, 'decide')));
      const cell = (key) => rows.flatMap(([x, y]) => [...x].filter((mark, i) => mark + y[i] === key)).length;
      const [both, onlyA, onlyB, neither] = ['||', '|-', '-|', '--'].map(cell);
      const kappa =
        (2 * (both * neither - onlyA * onlyB)) /
        ((both + onlyA) * (onlyA + neither) + (both + onlyB) * (onlyB + neither));
      const whole = rows.filter((row) => !row.join().includes('?'));
      const [ofA, ofB] = [0, 1].map((side) => whole.flatMap((row, i) => spans(row[side], i)));
      const common = ofA.filter((span) => ofB.includes(span)).length;
      const [precision, recall] = [common / ofB.length, common / ofA.length];
      const f1 = common && (200 * precision * recall) / (precision + recall);
      expect(agreementOf(workspace, lead).pairs).toMatchObject([
        { kappa: expect.closeTo(kappa, 9), f1: whole.length ? expect.closeTo(f1, 9) : null },
      ]);
    }),
    { numRuns: 30 },
  );
});

test('kappa is null, not NaN, where there was only one answer to give', () => {
  const { workspace, lead, decide, a, b } = newTeam(['りんご']);
  for (const person of [a, b]) decide(1, '--', person);
  expect(agreementOf(workspace, lead).pairs).toMatchObject([{ f1: 100, kappa: null }]);
});

test('one ruling settles like cases and becomes an example; originals stay, and one undo takes it all back', async () => {
  const first = ['高 血圧 と 高 血圧', '𩸽 と 高 血圧', '高 血圧 症', '天気 予報 だ'];
  const second = ['高血圧 と 高血圧', '𩸽 と 高血圧', '高血圧 症', '天気予報 だ'];
  const { project, folder, workspace, lead, decide, gold, a, b } = newTeam(first);
  first.forEach((line, i) => (decide(i + 1, gaps(line), a), decide(i + 1, gaps(second[i]), b)));
  const [disputed, agreement] = [gold(), agreementOf(workspace, lead).pairs];
  expect(listDisputes(workspace, lead)).toEqual({
    gaps: 5,
    cases: 5,
    strings: [
      { text: '高血圧', cases: 4 },
      { text: '天気予報', cases: 1 },
    ],
  });
  expect(trainingData(project).train[3].gaps).toBe('-?-|');
  const { ways, cases } = disputeOver(workspace, lead, '高血圧');
  expect(ways).toEqual([
    { gaps: '|-', count: 4, names: ['A'] },
    { gaps: '--', count: 4, names: ['B'] },
  ]);
  expect(cases[2]).toMatchObject({ sentence: 2, start: 2, before: '𩸽と', after: '' });

  const entry = lastEntryId(project) + 1;
  expect(() => rule(workspace, lead, { text: '高血圧', gaps: '|', cases })).toThrow(/every gap/);
  expect(
    rule(workspace, lead, { text: '高血圧', gaps: '|-', cases: cases.slice(0, 3), example: true }),
  ).toEqual({
    entry,
    settled: 3,
  });
  expect(gold()).toEqual([gaps(first[0]), gaps(first[1]), '?-|', '-?-|']);
  expect(getSetting(project, 'guidelines')).toContain('`高|血圧`');
  expect(annotationsOf(project, 1).find(({ annotator }) => annotator === b.id).gaps).toBe(gaps(second[0]));
  expect(agreementOf(workspace, lead).pairs).toEqual(agreement);
  expect(() => rule(workspace, lead, { text: '高血圧', gaps: '--', cases: cases.slice(0, 3) })).toThrow(
    /no longer/,
  );
  await exportProject(project, { format: 'words', out: `${folder}/out` });
  expect(treeOf(`${folder}/out`)['train.txt'].toString()).toBe(`${first[0]}\n${first[1]}\n`);
  step(project, lead, 'undo');
  expect([gold(), getSetting(project, 'guidelines')]).toEqual([disputed, '']);
});
