import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allGold } from '../../src/project/annotations.ts';
import { wordAttributes } from '../../src/studio/attributes.ts';
import { auditProject } from '../../src/studio/audit/audit.ts';
import { findingsOf, markIntended } from '../../src/studio/audit/findings.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { exportProject } from '../../src/studio/export/export.ts';
import { findPage } from '../../src/studio/search/concordance.ts';
import { applyFixes } from '../../src/studio/search/fix.ts';
import { precedentAt } from '../../src/studio/search/precedent.ts';
import { previewFix } from '../../src/studio/search/preview.ts';
import { Searcher } from '../../src/studio/search/searcher.ts';
import { SearchWorkspace } from '../../src/studio/search/workspace.ts';
import { saveTagSet, tagSetOf } from '../../src/studio/tags/tag-set.ts';
import { agreementOf } from '../../src/studio/team/agreement.ts';
import { disputeOver, listDisputes, rule } from '../../src/studio/team/disputes.ts';
import { listDisputedWords, ruleOnWords } from '../../src/studio/team/field-disputes.ts';
import { parseCutting } from '../../src/text/cutting.ts';
import { stateOfSpan } from '../../src/text/gold-marks.ts';
import { hasDisputedField } from '../../src/text/gold-fields.ts';
import { gapWrites, goldView, viewAfter } from '../../src/text/gold.ts';
import { newTeam } from '../team/support.ts';

const [CUT, WHOLE] = ['-|-|', '---|'];
const queryOf = (text, mode = 'string') => ({ text, mode, within: 'all', order: 'gold' });

function forecasts(count) {
  const team = newTeam([...'だよねかもさ'].slice(0, count).map((last) => `天気予報${last}`));
  const workspace = new SearchWorkspace(team.project);
  const query = queryOf('天気予報');
  const preview = (person, fix) => previewFix(workspace, person, { query, fix: parseCutting(fix) });
  return {
    ...{ ...team, workspace, preview },
    hits: async (person, round?) =>
      (await findPage(workspace, person, { query, from: 0, count: 9, round })).hits,
    fix: async (person, fix) => applyFixes(workspace, person, (await preview(person, fix)).hits),
    ruleOn: (gaps) => rule(workspace, team.lead, { ...disputeOver(workspace, team.lead, '天気予報'), gaps }),
    tag: (sentence, person, word) =>
      team.edit(sentence, { action: 'attributes', attributes: [word] }, person),
    fields: () => allGold(team.project).map((one) => wordAttributes(team.project, one, one.annotations)),
  };
}

test("the lead's fix settles the disputes in which the lead has already voted for it", async () => {
  const { decide, lead, a, hits, preview, fix, gold, workspace } = forecasts(6);
  for (const id of [1, 2, 3, 4, 5]) decide(id, CUT, lead);
  for (const id of [1, 2, 3]) decide(id, WHOLE, a);
  expect((await hits(lead)).map(({ status }) => status).join(' ')).toBe('adaa adaa adaa gggg gggg ????');
  expect((await preview(lead, '天気|予報')).already).toBe(2);
  expect(await fix(lead, '天気|予報')).toMatchObject({ fixed: 4, voted: [] });
  expect(gold()).toEqual([CUT, CUT, CUT, CUT, CUT, '-|-?']);
  expect(listDisputes(workspace, lead).gaps).toBe(0);
});

test('an overruled vote is gold to nobody, in Search, precedent or the consistency check', async () => {
  const { decide, lead, a, b, hits, ruleOn, workspace, project } = forecasts(4);
  for (const [person, gaps] of [
    [lead, WHOLE],
    [a, WHOLE],
    [b, CUT],
  ])
    decide(1, gaps, person);
  ruleOn('-|-');
  for (const person of [lead, a]) {
    expect((await hits(person))[0]).toMatchObject({ gold: CUT, shown: CUT, own: WHOLE, status: 'rrra' });
    const { ways } = await precedentAt(workspace, person, { sentence: 4, gaps: WHOLE, gap: 1 });
    expect(ways.map(({ marks }) => marks)).toEqual(['|-|-|']);
  }
  for (const id of [2, 3]) decide(id, WHOLE, lead);
  await auditProject(project, lead, {});
  expect(findingsOf(workspace, lead).findings).toMatchObject([{ sentence: 1, proposed: '---' }]);
});

test('confirming what a ruling shows leaves an overruled answer as it was', async () => {
  const { decide, a, b, hits, ruleOn } = forecasts(1);
  decide(1, WHOLE, a);
  decide(1, CUT, b);
  ruleOn('-|-');
  decide(1, CUT, a);
  expect((await hits(a))[0].own).toBe(WHOLE);
});

test("an annotator's fix against a ruling or a colleague is reported as a vote", async () => {
  const { decide, lead, a, b, fix, preview, gold } = forecasts(3);
  decide(1, WHOLE, b);
  await fix(lead, '天気|予報');
  decide(2, WHOLE, b);
  const before = gold();
  const { fixed, voted } = await fix(a, '天気予報');
  expect([fixed, voted.map(({ why }) => why)]).toEqual([0, ['overruled', 'disputed', 'disputed']]);
  expect(gold()).toEqual([before[0], before[1], '-?-?']);
  expect(await preview(a, '天気予報')).toMatchObject({ hits: [], already: 0, voted: 3 });
});

test.each([
  ['finished', [1]],
  ['has more of', [1, 2]],
])('a lead who %s the blind work settles a dispute from Search, and agreement stays', async (_, blind) => {
  const { give, decide, lead, a, fix, gold, workspace } = forecasts(2);
  give(blind, lead, a);
  decide(1, WHOLE, lead);
  decide(1, CUT, a);
  const { pairs } = agreementOf(workspace, lead);
  await fix(lead, '天気|予報');
  expect([gold()[0], agreementOf(workspace, lead).pairs]).toEqual([CUT, pairs]);
});

test('a blind sentence has no gold until it is unsealed', async () => {
  const { give, decide, lead, a, b, hits, project, workspace } = forecasts(1);
  const exported = async () => (await exportProject(project, { format: 'words' })).sentences;
  give([1], a, b);
  decide(1, CUT, b);
  expect(await exported()).toBe(0);
  expect(workspace.gold.current().tallies.train).toEqual({ complete: 0, partial: 0, gaps: 0 });
  expect((await hits(lead))[0]).toMatchObject({ gold: '????', status: '????' });
  expect((await hits(b))[0]).toMatchObject({ gold: '????', own: CUT, status: 'oooo' });
  decide(1, CUT, a);
  expect(await exported()).toBe(1);
});

test('a ruling that someone sees while they have blind work is not called their vote', async () => {
  const { give, decide, a, b, hits, ruleOn } = forecasts(2);
  give([1, 2], a, b);
  decide(1, CUT, a);
  decide(1, WHOLE, b);
  ruleOn('---');
  const [hit] = await hits(a);
  expect(hit.status).toBe('rrro');
  expect(stateOfSpan(hit, hit)).toBe('partial');
});

test('an export says how many sentences await a ruling, and how many a colleague', async () => {
  const { give, decide, tag, a, b, project, ruleOn } = forecasts(5);
  const notes = async () =>
    (await exportProject(project, { format: 'jsonl' })).notes.map(({ en }) => en.split('.')[0]);
  give([4, 5], a, b);
  for (const id of [1, 2, 3, 4]) decide(id, CUT, a);
  decide(1, WHOLE, b);
  decide(2, CUT, b);
  tag(3, a, { start: 0, end: 2, pos: '名詞' });
  tag(3, b, { start: 0, end: 2, pos: '動詞' });
  expect(await notes()).toEqual([
    'Sentences with a disputed gap or field: 2',
    'Blind sentences that only some of their assignees have finished: 1',
  ]);
  ruleOn('-|-');
  decide(4, CUT, b);
  expect(await notes()).toEqual(['Sentences with a disputed gap or field: 1']);
});

test('fields that people give differently are unknown until the lead rules, word by word', () => {
  const { decide, lead, a, b, tag, fields, workspace, project } = forecasts(1);
  decide(1, CUT, a);
  for (const start of [0, 2]) {
    tag(1, a, { start, end: start + 2, pos: '名詞', reading: 'よみ' });
    tag(1, b, { start, end: start + 2, pos: '動詞', conjugationForm: '連用形', reading: 'よみ' });
  }
  expect(fields()[0].map(({ pos, reading }) => [pos, reading])).toEqual(Array(2).fill([undefined, 'よみ']));
  const [first] = listDisputedWords(workspace, lead).words.map(
    ({ start, end, answers }) =>
      ruleOnWords(workspace, lead, [{ sentence: 1, start, end }], answers[0].fields).entry,
  );
  expect(fields()[0][1]).toEqual({ start: 2, end: 4, pos: '名詞', reading: 'よみ' });
  expect(revertEntry(project, lead, first).skipped).toBe(0);
  expect(listDisputedWords(workspace, lead).words).toMatchObject([{ start: 0 }]);
});

test('while a part of speech is disputed, a conjugation or lemma is gold only if each side gave it', () => {
  const { decide, a, b, tag, fields } = forecasts(2);
  const span = { start: 0, end: 2 };
  for (const id of [1, 2]) {
    decide(id, CUT, a);
    tag(id, a, { ...span, pos: '動詞', lemma: '動く', conjugationForm: '連用形', reading: 'よみ' });
  }
  tag(1, b, { ...span, pos: '名詞' });
  tag(2, b, { ...span, pos: '形容詞', conjugationForm: '連用形' });
  expect(fields()).toEqual([
    [{ ...span, reading: 'よみ' }],
    [{ ...span, reading: 'よみ', conjugationForm: '連用形' }],
  ]);
});

test('a ruling between a verb and a noun keeps the conjugation and lemma only for the verb', () => {
  const { decide, lead, a, b, tag, fields, workspace } = forecasts(4);
  const span = { start: 0, end: 2 };
  const verb = { ...span, pos: '動詞', lemma: '動く', conjugationForm: '連用形' };
  const noun = { ...span, pos: '名詞' };
  // The lead is a party to the last two disputes.
  [b, b, lead, lead].forEach((other, i) => {
    tag(i + 1, other, noun);
    decide(i + 1, CUT, a);
    tag(i + 1, a, verb);
  });
  const [{ answers }] = listDisputedWords(workspace, lead).words;
  ruleOnWords(workspace, lead, [{ sentence: 1, ...span }], answers.find(({ name }) => name === 'B').fields);
  tag(2, lead, noun);
  tag(3, lead, noun);
  tag(4, lead, { ...span, pos: '動詞' });
  expect(fields()).toEqual([[noun], [noun], [noun], [verb]]);
});

test("the tags in the lines of work that is imported in people's names are their votes", () => {
  const { add, fields, workspace, lead } = forecasts(1);
  for (const [annotator, pos] of [
    ['A', '名詞'],
    ['B', '動詞'],
  ])
    add({ [`${annotator}.txt`]: `天気予報/${pos} だ/助動詞\n` }, { format: 'kytea', as: 'gold', annotator });
  expect(fields()).toEqual([[{ start: 4, end: 5, pos: '助動詞' }]]);
  expect(listDisputedWords(workspace, lead).words[0].answers.map(({ name }) => name)).toEqual(['A', 'B']);
});

test('a word whose tag was deleted can be tagged again by an annotator', async () => {
  const { decide, lead, a, b, tag, fields, workspace, project } = forecasts(1);
  decide(1, CUT, a);
  for (const person of [a, b]) tag(1, person, { start: 0, end: 2, pos: '副詞' });
  const base = tagSetOf(project);
  await saveTagSet(workspace, lead, { base, tags: base.filter((name) => name !== '副詞'), confirmed: 1 });
  expect(fields()).toEqual([[]]);
  tag(1, a, { start: 0, end: 2, pos: '名詞' });
  expect(fields()).toEqual([[{ start: 0, end: 2, pos: '名詞' }]]);
});

test('a finding stays intended when its sentence is split or joined elsewhere', async () => {
  const { decide, lead, project, workspace } = newTeam([
    'あ だ',
    '雨 の 天気予報 だ',
    '天気 予報',
    '天気 予報 を',
  ]);
  ['|', '||---|', '-|-', '-|-|'].forEach((gaps, i) => decide(i + 1, gaps));
  const states = async () => {
    await auditProject(project, lead, {});
    return findingsOf(workspace, lead).findings.map(({ state }) => state);
  };
  expect(await states()).toEqual(['open']);
  markIntended(workspace, lead, { sentence: 2, gap: 3, intended: true });
  const [, second] = splitSentence(project, lead, 2, 1);
  expect(await states()).toEqual(['intended']);
  joinSentences(project, lead, second);
  decide(second + 1, '|---||-|-');
  expect(await states()).toEqual(['intended']);
});

test('a sentence of one character is gold only once someone has confirmed it', async () => {
  const { project, lead, decide } = newTeam(['雨', '雨']);
  decide(1, '');
  const { hits } = await findPage(new SearchWorkspace(project), lead, {
    query: queryOf('雨'),
    from: 0,
    count: 9,
  });
  expect(hits.map((hit) => stateOfSpan(hit, hit))).toEqual(['gold', 'suggested']);
});

test('hits keep their places through a fix, and new text still joins them', async () => {
  const { hits, lead, decide, add } = forecasts(2);
  const order = async (round) => (await hits(lead, round)).map(({ sentence }) => sentence);
  expect(await order(1)).toEqual([1, 2]);
  decide(2, CUT);
  expect(await order(1)).toEqual([1, 2]);
  add({ 'more.txt': '天気予報士\n' }, { format: 'raw' });
  expect(await order(1)).toEqual([2, 1, 3]);
});

test("slow searches hold up nobody's precedent, and people's searches take turns", async () => {
  const { path, lead, a } = newTeam(['ああ', `${'あ'.repeat(60)}。`]);
  const searcher = new Searcher(() => path);
  const precedent = () => searcher.ask('precedentAt', lead, { sentence: 1, gaps: '|', gap: 0 });
  const find = (person, query) => searcher.ask('findPage', person, { query, from: 0, count: 9 });
  await Promise.all([precedent(), find(lead, queryOf('。'))]);
  const answered = [];
  const searches = [
    find(a, queryOf('^(あ+)+$', 'regex')).then(() => answered.push('slow')),
    find(a, queryOf('あ')).then(() => answered.push("A's next")),
    find(lead, queryOf('あ')).then(() => answered.push("the lead's")),
  ];
  await new Promise(setImmediate);
  await precedent().then(() => answered.push('precedent'));
  await Promise.all(searches);
  await searcher.close();
  expect(answered).toEqual(['precedent', 'slow', "the lead's", "A's next"]);
});

test('what a screen shows at once is what the saved decision comes to, unless a dispute ends', () => {
  const marks = fc.string({ unit: fc.constantFrom('|', '-', '?'), minLength: 4, maxLength: 4 });
  const layers = fc.record({ imported: marks, own: marks, other: marks, ruling: marks, changed: marks });
  const viewOf = ({ imported, own, other, ruling }, sealed) =>
    goldView(
      [
        { kind: 'imported', annotator: null, gaps: imported },
        { kind: 'annotator', annotator: 1, gaps: own },
        { kind: 'annotator', annotator: 2, gaps: other },
        { kind: 'ruling', annotator: null, gaps: ruling },
      ],
      4,
      { sealed, person: 1 },
    );
  const over = (top, under) => [...top].map((mark, i) => (mark === '?' ? under[i] : mark)).join('');
  fc.assert(
    fc.property(layers, fc.boolean(), fc.boolean(), ({ changed, ...before }, isLead, sealed) => {
      const view = viewOf(before, sealed);
      fc.pre(isLead || !view.status.includes('d'));
      const writes = gapWrites(view, isLead, { changed });
      const after = {
        ...before,
        own: over(writes.own, before.own),
        ruling: over(writes.ruling, before.ruling),
      };
      expect(viewAfter(view, isLead, sealed, { changed })).toEqual(viewOf(after, sealed));
    }),
  );
});

test('a disputed tag keeps a sentence from being called decided, while its span is a word', () => {
  const tagged = (status) => [{ start: 0, end: 2, pos: { status } }];
  expect(hasDisputedField(tagged('d'), CUT)).toBe(true);
  expect(hasDisputedField(tagged('d'), WHOLE)).toBe(false);
  expect(hasDisputedField(tagged('r'), CUT)).toBe(false);
});
