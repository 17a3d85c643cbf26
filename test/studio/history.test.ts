import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotationsOf, gapsChange, originalsOf } from '../../src/project/annotations.ts';
import { dutiesOf } from '../../src/project/assignments.ts';
import { intendedChange, isIntended } from '../../src/project/audit.ts';
import { commit, EDITS, lastEntryId } from '../../src/project/log.ts';
import { flagsOf, skippedBy } from '../../src/project/marks.ts';
import { offlineLayer } from '../../src/project/packets.ts';
import { allSentenceIds, getSentence, labelOf } from '../../src/project/sentences.ts';
import { sentenceView } from '../../src/studio/decisions.ts';
import { listExcluded } from '../../src/studio/edit/excluded.ts';
import { step } from '../../src/studio/edit/history.ts';
import { clearDecisions, restoreSentence } from '../../src/studio/edit/restore.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { historyOf } from '../../src/studio/edit/revisions.ts';
import { withGap } from '../../src/text/gaps.ts';
import { KiremeError } from '../../src/text/message.ts';
import { kireme, newStudio } from '../support/studio.ts';
import { newTeam } from '../team/support.ts';

const tag = (fields) => ({ action: 'attributes', attributes: [{ start: 0, end: 1, ...fields }] });

/** All that the log can change of the sentences that are not retired, in reading order. */
const stateOf = ({ project, lead }) =>
  allSentenceIds(project).map((id) => ({
    ...getSentence(project, id),
    layers: annotationsOf(project, id).map(({ layer, gaps, attributes }) => ({ layer, gaps, attributes })),
    flags: flagsOf(project, id),
    skipped: skippedBy(project, lead.id).includes(id),
  }));

test('each row names what it did, and what restoring it would change', () => {
  const { project, lead, edit, decide } = newTeam(['猫 が 鳴く']);
  decide(1, '|??', lead, 'decide');
  edit(1, tag({ pos: '名詞' }));
  edit(1, { action: 'flag', note: '要確認' });
  edit(1, { action: 'skip', on: true });
  edit(1, { action: 'exclude', on: true });
  edit(1, { action: 'exclude', on: false });
  const rows = historyOf(project, lead, 1).map(({ entry, effects, restores }) => [
    entry?.action,
    effects,
    restores,
  ]);
  expect(rows).toMatchObject([
    ['include', [{ kind: 'exclude', on: false }], []],
    ['exclude', [{ kind: 'exclude', on: true }], ['exclusion']],
    ['skip', [{ kind: 'skip', on: true }], []],
    ['flag', [{ kind: 'flag', note: '要確認' }], ['skip']],
    ['attributes', [{ word: '猫', fields: [{ name: 'pos', value: '名詞' }] }], ['flag', 'skip']],
    ['decide', [{ text: '猫が鳴く', gaps: '|??', changed: [0] }], ['fields', 'flag', 'skip']],
    [undefined, [], ['fields', 'cuts', 'flag', 'skip']],
  ]);
});

test('any row restores its sentences as they were then, and one undo takes that back', () => {
  const kinds = fc.constantFrom(
    'gap',
    'tag',
    'flag',
    'skip',
    'exclude',
    'split',
    'split',
    'join',
    'join',
    'undo',
    'restore',
  );
  const steps = fc.array(fc.tuple(kinds, fc.nat(), fc.nat()), { minLength: 6, maxLength: 20 });
  const studio = newStudio();
  const { project, lead, edit, decide } = studio;
  studio.add({ 'a.txt': '猫 が 鳴く\n胃\n𩸽 を 焼く 朝\n' }, { format: 'words', as: 'gold', split: 'train' });
  const first = stateOf(studio);
  const isOwn = ({ layer }) => layer === lead.layer;
  const property = fc.property(steps, (steps) => {
    // Each run is rolled back, so that one project serves for all.
    project.run('BEGIN');
    try {
      run(steps);
    } finally {
      project.run('ROLLBACK');
    }
  });
  function run(steps) {
    const states = new Map([[0, first]]);
    for (const [kind, which, n] of steps) {
      const before = stateOf(studio);
      const { id, text, state } = before[which % before.length];
      const { own } = sentenceView(project, lead, { id, text });
      const rows = historyOf(project, lead, id);
      try {
        if (kind === 'gap' && own)
          decide(id, withGap(own, n % own.length, n % 2 ? '|' : '-'), lead, 'decide');
        if (kind === 'tag') edit(id, tag({ pos: `品詞${n % 3}` }));
        if (kind === 'flag') edit(id, { action: 'flag', note: n % 3 ? `メモ${n % 3}` : null });
        if (kind === 'skip') edit(id, { action: 'skip', on: n % 3 > 0 });
        if (kind === 'exclude') edit(id, { action: 'exclude', on: state === 'active' });
        if (kind === 'split') splitSentence(project, lead, id, 1 + (n % Math.max(1, own.length)));
        if (kind === 'join') joinSentences(project, lead, id);
        if (kind === 'undo') step(project, lead, 'undo', { actions: EDITS });
        if (kind === 'restore' && rows.length) restoreSentence(project, lead, id, rows[n % rows.length].id);
      } catch (error) {
        if (!(error instanceof KiremeError)) throw error;
      }
      states.set(lastEntryId(project), stateOf(studio));
    }
    const now = stateOf(studio);
    const { id } = now[steps[0][1] % now.length];
    for (const row of historyOf(project, lead, id)) {
      const last = lastEntryId(project);
      const { sentences } = restoreSentence(project, lead, id, row.id);
      const restored = stateOf(studio);
      const only = (state) => state.filter((sentence) => sentences.includes(sentence.id));
      const [got, then] = [only(restored), only(states.get(row.id))];
      // Imported gold that an earlier split had lost may come back from the present sentences. None may go.
      const withoutImport = (sentence) => ({ ...sentence, layers: sentence.layers.filter(isOwn) });
      expect(got.map(withoutImport)).toEqual(then.map(withoutImport));
      then.forEach(({ layers }, i) => {
        for (const imported of layers.filter((layer) => !isOwn(layer)))
          expect(got[i].layers).toContainEqual(imported);
      });
      expect(restored.map(({ text }) => text).join('')).toBe('猫が鳴く胃𩸽を焼く朝');
      expect(lastEntryId(project) > last).toBe(row.restores.length > 0);
      if (row.restores.length) step(project, lead, 'undo');
      expect(stateOf(studio)).toEqual(now);
    }
  }
  fc.assert(property, { numRuns: 20, seed: 12 });
});

test("going back before a split brings the imported sentence back, with other people's later work", () => {
  const studio = newStudio();
  const { project, lead, decide, edit } = studio;
  studio.add(
    {
      'a.kc':
        '# S-ID:1-1\n* 0 -1D\n猫 ねこ * 名詞 普通名詞 * *\nが が * 助詞 格助詞 * *\n鳴く なく * 動詞 * 子音動詞カ行 基本形\nEOS\n',
    },
    { format: 'kc', split: 'train' },
  );
  const a = studio.person('A');
  const [, second] = splitSentence(project, lead, 1, 2);
  decide(second, '|', a);
  edit(second, { action: 'flag', note: '疑問' }, a);
  expect(restoreSentence(project, lead, second, 0)).toEqual({ sentences: [1], retired: [2, 3] });
  expect(sentenceView(project, a, getSentence(project, 1))).toMatchObject({ own: '??|', gold: '|||' });
  expect(flagsOf(project, 1)).toMatchObject([{ annotatorName: 'A', note: '疑問' }]);
  expect(originalsOf(project, 1)).toHaveLength(1);
  expect(() => restoreSentence(project, lead, second, 0)).toThrow('split or joined');
});

test('the lead restores a ruling, and takes over a vote without rewriting it; an annotator can do neither', () => {
  const { project, lead, a, b, decide, gold } = newTeam(['高 血圧']);
  decide(1, '|-', a);
  const vote = lastEntryId(project);
  decide(1, '--', b);
  const dispute = lastEntryId(project);
  decide(1, '-?', lead, 'decide');
  const ruling = lastEntryId(project);
  expect(gold()).toEqual(['--']);

  const seen = historyOf(project, a, 1);
  expect(seen.map(({ id, restores }) => [id, restores])).toEqual([
    [ruling, []],
    [vote, []],
    [0, ['cuts']],
  ]);
  expect(seen[0].effects).toMatchObject([{ ruling: true }]);
  expect(() => restoreSentence(project, a, 1, dispute)).toThrow('not in the history');

  expect(historyOf(project, lead, 1).find(({ id }) => id === vote)).toMatchObject({
    adopts: true,
    restores: ['rulings'],
  });
  restoreSentence(project, lead, 1, vote);
  expect(gold()).toEqual(['|-']);
  restoreSentence(project, lead, 1, ruling);
  expect(gold()).toEqual(['--']);
  restoreSentence(project, lead, 1, 0);
  expect(gold()).toEqual(['?-']);
  expect([a, b].map((person) => sentenceView(project, person, getSentence(project, 1)).own)).toEqual([
    '|-',
    '--',
  ]);
});

test("clearing takes a person's tags with their cuts, in a sentence of one character too", () => {
  const { project, lead, a, decide, edit } = newTeam(['猫 だ', '胃']);
  decide(1, '|', a);
  for (const [id, gaps] of [
    [1, '|'],
    [2, ''],
  ]) {
    decide(id, gaps);
    edit(id, tag({ pos: '名詞' }));
    clearDecisions(project, lead, id);
  }
  expect([1, 2].map((id) => annotationsOf(project, id).map(({ annotator }) => annotator))).toEqual([
    [a.id],
    [],
  ]);
});

test('undoing an edit to a sentence that someone has split since says that it was left alone', () => {
  const { project, lead, a, decide, gold } = newTeam(['猫 が 鳴く']);
  decide(1, '||-', a);
  splitSentence(project, lead, 1, 2);
  expect(step(project, a, 'undo').skipped).toEqual([{ sentence: 1, gaps: [] }]);
  expect(gold()).toEqual(['|', '-']);
});

test('an undo that later work blocks altogether does not claim to have undone anything', () => {
  const { project, path, lead, a, decide } = newTeam(['猫 が 鳴く']);
  const [, second] = splitSentence(project, lead, 1, 2);
  decide(second, '-', a);
  expect(kireme(['undo', path]).stdout).toMatch(/^Could not undo /);
  expect(getSentence(project, second).state).toBe('active');
  expect(step(project, a, 'undo').blocked).toBe(false);
});

test('excluded sentences are listed, the latest first, and brought back by command as one step', () => {
  const { project, path, a, edit } = newTeam(['猫 だ', '広告 です', '犬 だ']);
  edit(2, { action: 'exclude', on: true }, a);
  edit(1, { action: 'exclude', on: true });
  expect(listExcluded(project, 1)).toMatchObject({ total: 2, sentences: [{ text: '猫だ' }] });
  const [one, two, three] = [1, 2, 3].map((id) => labelOf(getSentence(project, id)));
  expect(JSON.parse(kireme(['excluded', path, '--json']).stdout)).toMatchObject([
    { id: one, text: '猫だ' },
    { id: two, text: '広告です', by: 'A', split: 'train' },
  ]);
  expect(kireme(['excluded', path, '--bring-back', one, three]).stderr).toContain(`has the id ${three}`);
  expect(listExcluded(project).total).toBe(2);
  expect(kireme(['excluded', path, '--bring-back', one, two]).stdout).toBe('Brought back 2 sentences.\n');
  expect(listExcluded(project).total).toBe(0);
  expect(kireme(['undo', path]).stdout).toContain('bringing back');
  expect(listExcluded(project).total).toBe(2);
});

test('the lead restores assignments and Intended marks, and an annotator cannot', () => {
  const { project, lead, a, decide, give } = newTeam(['猫 が 鳴く']);
  decide(1, '||-');
  const decided = lastEntryId(project);
  give([1], a);
  commit(project, lead, { action: 'intended', changes: [intendedChange(1, 2, '||-')] });
  const rows = historyOf(project, lead, 1);
  expect(rows.slice(0, 3)).toMatchObject([
    { effects: [{ kind: 'intended', on: true, name: '鳴く' }], restores: [] },
    { effects: [{ kind: 'assign', name: 'A' }], restores: ['intended'] },
    { id: decided, restores: ['assignments', 'intended'] },
  ]);
  const state = () => [dutiesOf(project, 1).length, isIntended(project, 1, 2, '||-')];
  restoreSentence(project, a, 1, 0);
  expect(state()).toEqual([1, true]);
  restoreSentence(project, lead, 1, decided);
  expect(state()).toEqual([0, false]);
  restoreSentence(project, lead, 1, rows[0].id);
  expect(state()).toEqual([1, true]);
});

test('a deal is shown to everyone in the sentences that it moved, after later splits too, and is not restored', () => {
  const { project, lead, a } = newTeam(['猫 が 鳴く', '犬 だ']);
  const key = String(getSentence(project, 1).documentId);
  commit(project, lead, { action: 'deal', changes: [{ cell: 'splits', key, value: 'Rt' }] });
  const [, half] = splitSentence(project, lead, 1, 2);
  expect(historyOf(project, a, half).map(({ entry }) => entry?.action)).toEqual(['split', undefined]);
  expect(historyOf(project, a, 2)).toMatchObject([
    { effects: [{ kind: 'deal', from: 'train', to: 'test' }], restores: [] },
    { id: 0, restores: [] },
  ]);
});

test("an annotator sees and restores their own merged answers, and not a colleague's", () => {
  const { project, lead, a, b } = newTeam(['猫 が 鳴く']);
  const [merged] = [a, b].map(({ id }) =>
    commit(
      project,
      { ...lead, origin: 'packet' },
      { action: 'merge', changes: [gapsChange(1, offlineLayer(project, id), '||-')] },
    ),
  );
  expect(historyOf(project, a, 1)).toMatchObject([
    { id: merged, effects: [{ gaps: '||-', name: 'A' }], adopts: false },
    { id: 0, restores: ['cuts'] },
  ]);
  clearDecisions(project, a, 1);
  restoreSentence(project, a, 1, merged);
  expect(sentenceView(project, a, getSentence(project, 1)).own).toBe('||-');
});

test('a split is not undone over assignments that the same person has made on its halves since', () => {
  const { project, lead, a, give } = newTeam(['猫 が 鳴く']);
  const [, half] = splitSentence(project, lead, 1, 2);
  give([half], a);
  step(project, lead, 'undo');
  expect(step(project, lead, 'undo', { actions: EDITS }).blocked).toBe(false);
  step(project, lead, 'redo', { actions: EDITS });
  give([half], a);
  expect(step(project, lead, 'undo', { actions: EDITS }).blocked).toBe(true);
  expect(dutiesOf(project, half)).toMatchObject([{ person: a.id, active: 1 }]);
});
