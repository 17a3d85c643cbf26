import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { allGold, annotationsOf } from '../../src/project/annotations.ts';
import { leadOf } from '../../src/project/annotators.ts';
import { commit, lastEntryId } from '../../src/project/log.ts';
import { listFlags } from '../../src/project/marks.ts';
import { openProject } from '../../src/project/open.ts';
import { getSentence } from '../../src/project/sentences.ts';
import { getSetting, settingChange } from '../../src/project/settings.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { step } from '../../src/studio/edit/history.ts';
import { sentenceView } from '../../src/studio/decisions.ts';
import { joinSentences, splitSentence } from '../../src/studio/edit/restructure.ts';
import { bytesOfRun } from '../../src/studio/models/bytes.ts';
import { starterFor } from '../../src/studio/models/starter.ts';
import { packetProgress, saveAnswers } from '../../src/studio/packets/answer.ts';
import { readPacketFile } from '../../src/studio/packets/file.ts';
import { listPackets } from '../../src/studio/packets/list.ts';
import { makePacket } from '../../src/studio/packets/make.ts';
import { mergeAnswers } from '../../src/studio/packets/merge.ts';
import { openPacket } from '../../src/studio/packets/open.ts';
import { activateRun } from '../../src/studio/models/runs.ts';
import { trainProject } from '../../src/studio/models/train-project.ts';
import { withdraw } from '../../src/studio/team/assign.ts';
import { wordsOf } from '../../src/text/gaps.ts';
import { scratch } from '../support/scratch.ts';
import { asFile, kireme, madeUpLines } from '../support/studio.ts';
import { gaps, newTeam } from './support.ts';

const fresh = (name) => join(scratch(), name);
const pack = (project, name, again = false) =>
  makePacket(project, { name, again, out: fresh('束.kpacket') }).path;

/** Another Kireme, with a packet open. */
async function elsewhere(file) {
  const project = openProject((await openPacket(file, fresh('作業.kireme'))).path);
  onTestFinished(() => project.close());
  const self = leadOf(project, 'studio');
  const edit = (sentence, fields) => applyEdit(project, self, { uid: randomUUID(), sentence, ...fields });
  return {
    ...{ project, self, edit },
    confirm: (id, words) =>
      edit(id, {
        action: 'confirm',
        gaps: gaps(words),
        base: sentenceView(project, self, getSentence(project, id)).own,
      }),
    answers: () => saveAnswers(project, { out: fresh('回答.kanswers') }).path,
  };
}

const layersOf = (project) =>
  allGold(project).map(({ text, gaps, annotations }) => [
    text,
    gaps,
    annotations.map(({ annotator, gaps, attributes }) => `${annotator} ${gaps} ${attributes}`).sort(),
  ]);

test('by command: out, done elsewhere, back, and merged once however often it is sent', async () => {
  const lines = madeUpLines(6);
  const { path, goldWords } = newTeam(lines);
  const [file, work, answers] = ['a.kpacket', 'a.kireme', 'a.kanswers'].map(fresh);
  const json = (...args) => JSON.parse(kireme([...args, '--json']).stdout);
  expect(json('team', 'assign', path, 'A', '--sentences', '6').sentences).toBe(6);
  expect(json('packet', 'make', path, 'A', '--out', file).sentences).toBe(6);
  expect(json('packet', 'open', file, work)).toEqual({ path: work, name: 'A', sentences: 6 });
  const project = openProject(work);
  lines.forEach((line, i) => {
    const edit = { action: 'confirm', base: gaps(line).replace(/./g, '?'), gaps: gaps(line) };
    applyEdit(project, leadOf(project, 'studio'), { uid: randomUUID(), sentence: i + 1, ...edit });
  });
  project.close();
  expect(json('packet', 'answer', work, '--out', answers).finished).toBe(6);
  expect(json('packet', 'merge', path, answers, answers)).toMatchObject([
    { fresh: 6 },
    { fresh: 0, entry: null },
  ]);
  expect(goldWords()).toEqual(lines);
  expect(json('team', 'list', path)[1]).toMatchObject({ name: 'A', assigned: 6, done: 6 });
  expect(json('packet', 'list', path)).toMatchObject([{ name: 'A', sentences: 6, answered: 6 }]);
});

test('merging twice, in any order, and before or after a split or join gives the same layers and gold', async () => {
  const { project, lead, give, a, b } = newTeam(['高 血圧 症', '猫 だ 犬 だ', '天気 予報', '雨']);
  give([1, 2, 3, 4], a, b);
  const packet = pack(project, 'A');
  const [laptop, desktop, other] = [
    await elsewhere(packet),
    await elsewhere(packet),
    await elsewhere(pack(project, 'B')),
  ];
  laptop.confirm(1, '高 血圧 症');
  laptop.confirm(2, '猫だ 犬だ');
  laptop.confirm(4, '雨');
  const files = [laptop.answers()];
  step(laptop.project, laptop.self, 'undo');
  laptop.confirm(2, '猫 だ 犬 だ');
  laptop.edit(2, { action: 'attributes', attributes: [{ start: 2, end: 3, pos: '名詞' }] });
  desktop.confirm(3, '天気 予報');
  desktop.edit(1, { action: 'skip', on: true });
  other.confirm(1, '高血圧 症');
  other.confirm(3, '天気 予報');
  files.push(laptop.answers(), desktop.answers(), other.answers());

  const merges = files.map((file) => () => mergeAnswers(project, lead, file));
  const steps = [
    ...merges,
    ...merges,
    () => joinSentences(project, lead, splitSentence(project, lead, 2, 2)[1]),
  ];
  function outcome(order) {
    project.run('BEGIN');
    order.forEach((i) => steps[i]());
    // A blind sentence has no gold until it is unsealed.
    for (const name of ['A', 'B']) withdraw(project, lead, name);
    const layers = layersOf(project).sort();
    project.run('ROLLBACK');
    return layers;
  }
  const all = steps.map((_, i) => i);
  const expected = outcome(all);
  expect(expected.map(([text, gold]) => [text, gold])).toEqual([
    ['犬だ天気予報', '|?-|-'],
    ['猫だ', '|'],
    ['高血圧症', '?-|'],
  ]);
  expect(expected[0][2][0]).toContain('[{"start":0,"end":1,"pos":"名詞"}]');
  fc.assert(
    fc.property(
      fc.shuffledSubarray(all, { minLength: all.length }),
      (order) => void expect(outcome(order)).toEqual(expected),
    ),
    { numRuns: 60 },
  );
});

test('what is split, joined or excluded in a packet comes back as decisions and a flag', async () => {
  const lines = ['猫 だ 犬 だ', '雨 が', '降る', '広告 です', '読まない', '遠い 文'];
  const { project, lead, give, edit, goldWords, a } = newTeam(lines);
  give([1, 2, 3, 4, 6], a);
  const away = await elsewhere(pack(project, 'A'));
  const [first, second] = splitSentence(away.project, away.self, 1, 2);
  away.confirm(first, '猫 だ');
  away.confirm(second, '犬 だ');
  away.confirm(joinSentences(away.project, away.self, 2)[0], '雨 が 降る');
  expect(() => joinSentences(away.project, away.self, 4)).toThrow(/no sentence to join/);
  away.edit(4, { action: 'exclude', on: true });
  away.confirm(5, '遠い 文');
  edit(6, { action: 'exclude', on: true });

  expect(mergeAnswers(project, lead, away.answers())).toMatchObject({
    fresh: 5,
    finished: 4,
    flagged: 3,
    reshaped: 1,
  });
  expect(goldWords()).toEqual(lines.slice(0, 3));
  expect(listFlags(project).map(({ sentence, note }) => [sentence, note.split(' / ')[1]])).toEqual([
    [1, 'Split after “猫だ”'],
    [2, 'Join with the next sentence'],
    [4, 'Exclude'],
  ]);
  edit(6, { action: 'exclude', on: false });
  expect(goldWords().at(-1)).toBe('遠い 文');
});

test("a merge keeps the person's own edits here on top, and can be undone and done again", async () => {
  const { project, lead, give, decide, gold, a } = newTeam(['高 血圧 症']);
  give([1], a);
  const away = await elsewhere(pack(project, 'A'));
  away.confirm(1, '高 血圧 症');
  decide(1, '-??', a, 'decide');
  const file = away.answers();
  expect(mergeAnswers(project, lead, file).overridden).toBe(1);
  expect(gold()).toEqual(['--|']);
  step(project, lead, 'undo');
  expect(gold()).toEqual(['-??']);
  expect(mergeAnswers(project, lead, file).fresh).toBe(1);
});

test('a damaged, foreign or wrong file is refused with the cause, and changes nothing', async () => {
  const [ours, theirs] = [newTeam(['猫 が 鳴く']), newTeam(['猫 が 鳴く'])];
  ours.give([1], ours.a);
  await ours.project.db.backup(`${ours.path}.copy`);
  const packet = pack(ours.project, 'A');
  const away = await elsewhere(packet);
  away.confirm(1, '猫 が 鳴く');
  const answers = away.answers();
  const [entry, broken, target] = [lastEntryId(ours.project), fresh('x'), fresh('new.kireme')];
  const merge = (file, project = ours.project) => mergeAnswers(project, ours.lead, file);

  const bytes = readFileSync(answers);
  for (let at = 0; at < bytes.length; at += 3) {
    for (const variant of [bytes.subarray(0, at), bytes.with(at, bytes[at] ^ 4)]) {
      writeFileSync(broken, variant);
      expect(() => merge(broken)).toThrow(at < 8 ? /not a Kireme packet/ : /damaged/);
    }
  }
  expect(() => merge(packet)).toThrow(/no answers/);
  expect(() => merge(scratch())).toThrow(/not a Kireme packet/);
  expect(() => merge(answers, theirs.project)).toThrow(/another project, "試し 1"/);
  const copy = openProject(`${ours.path}.copy`);
  expect(() => merge(answers, copy)).toThrow(/another copy/);
  copy.close();
  expect(kireme(['packet', 'merge', ours.path, answers, broken])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/damaged/),
  });
  expect([lastEntryId(ours.project), ours.gold(), theirs.gold()]).toEqual([entry, [], []]);

  writeFileSync(broken, readFileSync(packet).subarray(0, -1));
  await expect(openPacket(broken, target)).rejects.toThrow(/damaged/);
  await expect(openPacket(answers, target)).rejects.toThrow(/Merge them/);
  await expect(openPacket(packet, ours.path)).rejects.toThrow(/already exists/);
  expect(existsSync(target)).toBe(false);
  expect(() => makePacket(ours.project, { name: 'A', again: true, out: ours.path })).toThrow(/is open/);
  expect(() => saveAnswers(away.project, { out: away.project.path })).toThrow(/is open/);
  expect(() => pack(ours.project, 'A')).toThrow(/earlier packet/);
});

test("a packet holds the guidelines and both models, and nobody else's work", async () => {
  const lines = madeUpLines(40);
  const { project, lead, add, give, decide, edit, a, b } = newTeam(['高 血圧 症'], 'juman');
  add({ 'dev.txt': '低血圧症\n' }, { split: 'dev' });
  add({ 'gold.txt': asFile(lines) }, { format: 'words', split: 'train' });
  commit(project, lead, { action: 'setting', changes: [settingChange('guidelines', '# 指針')] });
  give([1, 2], a, b);
  decide(1, '|-|', b);
  edit(1, { action: 'flag', note: '秘密' }, b);
  decide(2, '|??', a, 'decide');
  const run = await trainProject(project, { epochs: 1 });
  activateRun(project, run.id);

  const file = pack(project, 'A');
  expect(readPacketFile(file, 'packet').documents.flatMap(({ sentences }) => sentences)).toEqual([
    {
      uid: expect.any(String),
      text: '高血圧症',
      split: 'train',
      gaps: null,
      attributes: [],
      suggestion: null,
      suggestedFields: [],
    },
    {
      uid: expect.any(String),
      text: '低血圧症',
      split: 'dev',
      gaps: '|??',
      attributes: [],
      suggestion: null,
      suggestedFields: [],
    },
  ]);
  const away = (await elsewhere(file)).project;
  const isModel = (setting, bytes) => Buffer.from(bytesOfRun(away, getSetting(away, setting))).equals(bytes);
  expect(isModel('activeRun', bytesOfRun(project, run.id))).toBe(true);
  expect(isModel('frozenRun', starterFor('juman'))).toBe(true);
  expect(getSetting(away, 'guidelines')).toBe('# 指針');
  expect([annotationsOf(away, 1), listFlags(away), allGold(away).map(wordsOf)]).toEqual([
    [],
    [],
    [['低', '血圧症']],
  ]);
});

test('a packet counts as finished only what was finished, and nothing that came back before it was made', async () => {
  const { project, lead, give, a } = newTeam(['猫 だ', '犬 だ', '雨 だ']);
  give([1, 2, 3], a);
  const away = await elsewhere(pack(project, 'A'));
  expect(mergeAnswers(project, lead, away.answers())).toMatchObject({ answers: 0, entry: null });
  away.confirm(1, '猫 だ');
  away.edit(2, { action: 'skip', on: true });
  away.edit(3, { action: 'skip', on: true });
  mergeAnswers(project, lead, away.answers());
  pack(project, 'A', true);
  expect(listPackets(project)).toMatchObject([
    { sentences: 2, answered: 0, finished: 0, skipped: 0 },
    { sentences: 3, answered: 3, finished: 1, skipped: 2 },
  ]);
});

test("a packet's project takes no further text, since work on it could not return", async () => {
  const { project, give, a } = newTeam(['猫 だ']);
  give([1], a);
  const away = await elsewhere(pack(project, 'A'));
  const file = fresh('more.txt');
  writeFileSync(file, '犬が走る。\n');
  expect(kireme(['import', away.project.path, file]).stderr).toContain('would not reach the lead');
  expect(packetProgress(away.project)).toMatchObject({ sentences: 1, outside: 0 });
});
