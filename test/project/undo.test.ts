import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allGold } from '../../src/project/annotations.ts';
import { listFlags } from '../../src/project/marks.ts';
import { openProject } from '../../src/project/open.ts';
import { lastEntryId } from '../../src/project/log.ts';
import { getSentence } from '../../src/project/sentences.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { step } from '../../src/studio/edit/history.ts';
import { historyOf } from '../../src/studio/edit/revisions.ts';
import { sentenceView } from '../../src/studio/decisions.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { wordAttributes } from '../../src/studio/attributes.ts';
import { withGap } from '../../src/text/gaps.ts';
import { KiremeError } from '../../src/text/message.ts';
import { newStudio } from '../support/studio.ts';

test('any edits undo to each earlier state and redo to each later one', () => {
  const move = fc.tuple(
    fc.constantFrom('gap', 'gap', 'confirm', 'flag', 'exclude', 'split', 'join', 'tag'),
    fc.nat(),
    fc.nat(),
  );
  fc.assert(
    fc.property(fc.array(move, { maxLength: 12 }), (moves) => {
      const { project, lead, add, edit, decide, sentences } = newStudio();
      add({ 'a.txt': '猫 が 鳴いた\n犬\n𩸽 を 焼く\n' }, { format: 'words' });
      add({ 'b.txt': '雨が降る\n胃\n' });
      const state = () =>
        JSON.stringify([
          sentences(),
          allGold(project).map(({ id, gaps, annotations }) => [
            id,
            gaps,
            annotations.map((a) => a.attributes),
          ]),
          listFlags(project),
        ]);
      const states = [state()];
      for (const [kind, which, where] of moves) {
        const sentence = sentences()[which % sentences().length];
        if (!sentence) break;
        const { id } = sentence;
        const { own } = sentenceView(project, lead, sentence);
        const before = lastEntryId(project);
        try {
          if (kind === 'gap' && own)
            decide(id, withGap(own, where % own.length, '|-?'[which % 3]), lead, 'decide');
          if (kind === 'confirm') decide(id, own.replaceAll('?', '|'));
          if (kind === 'flag') edit(id, { action: 'flag', note: `${where}` });
          if (kind === 'tag')
            edit(id, { action: 'attributes', attributes: [{ start: 0, end: 1, pos: `${where}` }] });
          if (kind === 'exclude') edit(id, { action: 'exclude', on: true });
          if (kind === 'split') splitSentence(project, lead, id, where % (own.length + 1));
          if (kind === 'join') joinSentences(project, lead, id);
        } catch (error) {
          if (!(error instanceof KiremeError)) throw error;
        }
        if (lastEntryId(project) > before) states.push(state());
      }
      for (const earlier of states.toReversed().slice(1)) {
        expect(step(project, lead, 'undo').skipped).toEqual([]);
        expect(state()).toBe(earlier);
      }
      for (const later of states.slice(1)) {
        step(project, lead, 'redo');
        expect(state()).toBe(later);
      }
      expect(step(project, lead, 'redo')).toBeNull();
      project.close();
    }),
    { numRuns: 60 },
  );
});

test('undo and redo survive a restart', () => {
  const { project, path, lead, add, decide } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  decide(1, '||-');
  decide(1, '|||');
  project.close();
  for (const [direction, gaps] of [
    ['undo', '||-'],
    ['redo', '|||'],
  ]) {
    const reopened = openProject(path);
    step(reopened, lead, direction);
    expect(allGold(reopened)[0].gaps).toBe(gaps);
    reopened.close();
  }
});

test("undo is per person, and new work ends one's own redo", () => {
  const { project, lead, add, decide, person, gold } = newStudio();
  add({ 'a.txt': '猫が鳴く\n犬も鳴く\n' });
  const other = person('second');
  decide(1, '||-');
  decide(2, '||-', other);
  expect(step(project, lead, 'undo').sentences).toEqual([1]);
  expect(gold()).toEqual(['||-']);
  expect(historyOf(project, other, 1)).toEqual([]);
  expect(historyOf(project, lead, 1).map(({ entry, effects }) => [entry?.step, effects[0]?.gaps])).toEqual([
    ['undo', undefined],
    ['do', '||-'],
    [undefined, undefined],
  ]);
  decide(1, '|??', lead, 'decide');
  expect(step(project, lead, 'redo')).toBeNull();
});

test('undo skips and reports the gaps that changed since', () => {
  const { project, lead, add, decide, gold } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  decide(1, '||-');
  decide(1, '|||', lead, 'decide');
  expect(step(project, lead, 'undo', { actions: ['confirm'] }).skipped).toEqual([{ sentence: 1, gaps: [2] }]);
  expect(gold()).toEqual(['??|']);
});

test('an edit that is sent twice counts once, and a stale window cannot overwrite', () => {
  const { project, lead, add, edit, decide, gold } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  const first = { uid: 'one-and-only', sentence: 1, action: 'decide', base: '???', gaps: '|??' };
  applyEdit(project, lead, first);
  decide(1, '-??', lead, 'decide');
  applyEdit(project, lead, first);
  expect(() => edit(1, { action: 'confirm', base: '???', gaps: '||-' })).toThrow(/another window/);
  edit(1, { action: 'decide', base: '???', gaps: '??-' });
  expect(gold()).toEqual(['-?-']);
});

test('the editor cannot cut a grapheme, but keeps an imported cut there', () => {
  const { add, decide, gold } = newStudio();
  add({ 'a.txt': 'ｶﾞｰｾﾞ\n' });
  add({ 'b.txt': 'か \u3099ん\n' }, { format: 'words' });
  expect(() => decide(1, '|---')).toThrow(/inside a character/);
  decide(2, '||');
  expect(gold()).toEqual(['||']);
});

test('splitting and joining carry decisions and imported tags by offset', () => {
  const { project, lead, add, decide, person, goldWords } = newStudio();
  const word = (surface, pos) => `${surface} ${surface} ${surface} ${pos} * 0 * 0`;
  add({
    'a.knp': [
      '# S-ID:a-1',
      '* -1D',
      '+ -1D',
      word('雨', '名詞 6 普通名詞 1'),
      word('。', '特殊 1 句点 1'),
      word('雪国', '名詞 6 地名 4'),
      'EOS\n',
    ].join('\n'),
  });
  const [first, second] = splitSentence(project, lead, 1, 2);
  expect(goldWords()).toEqual(['雨 。', '雪国']);
  const [, moved] = allGold(project);
  expect(wordAttributes(project, moved, moved.annotations)).toMatchObject([
    { start: 0, end: 2, pos: '名詞-地名' },
  ]);
  expect(() => decide(1, '|||')).toThrow(/split or joined/);

  decide(second, '|', person('second'));
  expect(step(project, lead, 'undo').skipped).not.toEqual([]);
  const [joined] = joinSentences(project, lead, first);
  expect(getSentence(project, joined).text).toBe('雨。雪国');
  expect(allGold(project).map(({ gaps }) => gaps)).toEqual(['|?|']);
});
