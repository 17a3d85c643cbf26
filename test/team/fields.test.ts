import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { leadOf } from '../../src/project/annotators.ts';
import { withProject } from '../../src/project/open.ts';
import { getSentence } from '../../src/project/sentences.ts';
import { getSetting, putSetting } from '../../src/project/settings.ts';
import { wordAttributes } from '../../src/studio/attributes.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { importedWords } from '../../src/studio/edit/word-suggestions.ts';
import { saveAnswers } from '../../src/studio/packets/answer.ts';
import { makePacket } from '../../src/studio/packets/make.ts';
import { mergeAnswers } from '../../src/studio/packets/merge.ts';
import { openPacket } from '../../src/studio/packets/open.ts';
import { agreementOf } from '../../src/studio/team/agreement.ts';
import { listDisputedWords, ruleOnWords } from '../../src/studio/team/field-disputes.ts';
import { byField } from '../../src/text/corpus.ts';
import { scratch } from '../support/scratch.ts';
import { asJsonl } from '../support/tagged.ts';
import { newTeam } from './support.ts';

const fresh = (name) => join(scratch(), name);
const goldFields = (project) => allGold(project).map((one) => wordAttributes(project, one, one.annotations));

function annotating(lines) {
  const team = newTeam(lines);
  putSetting(team.project, 'annotates', ['tags', 'readings', 'units']);
  return team;
}

test('agreement on each field is as counted by hand, and one ruling settles like cases', () => {
  const { project, lead, workspace, add } = annotating(['雨で休む', '風で休む']);
  const says = (pos, flag) =>
    ['雨', '風'].map((noun) => `${noun}/名詞////B で/${pos}////I 休む/動詞/やすむ///${flag}`);
  add({ 'a.jsonl': asJsonl(says('助詞', 'B')) }, { as: 'gold', annotator: 'A' });
  add(
    { 'b.jsonl': asJsonl([says('助動詞', 'B')[0], says('助動詞', 'I')[1]]) },
    { as: 'gold', annotator: 'B' },
  );
  // Tags: 4 of 6 alike, and 8/36 by chance. Bunsetsu: A has four and B three, of which two are the same.
  const expected = {
    pos: { words: 6, agreed: 4, kappa: expect.closeTo(4 / 7) },
    reading: { words: 2, agreed: 2, kappa: null },
    bunsetsu: { words: 4, agreed: 3, kappa: 0.5, f1: expect.closeTo(400 / 7) },
  };
  const agreed = () => agreementOf(workspace, lead);
  expect(agreed()).toMatchObject({ disputedWords: 3, pairs: [{ fields: expected }] });

  const alike = listDisputedWords(workspace, lead).words.filter(({ word }) => word === 'で');
  const { entry, settled } = ruleOnWords(workspace, lead, alike, { pos: '接続詞' });
  expect([settled, goldFields(project).map(([, { pos }]) => pos)]).toEqual([2, ['接続詞', '接続詞']]);
  expect(agreed()).toMatchObject({ disputedWords: 1, pairs: [{ fields: expected }] });
  expect(() => ruleOnWords(workspace, lead, alike, { pos: '助詞' })).toThrow('no longer disputed');
  revertEntry(project, lead, entry);
  expect(agreed().disputedWords).toBe(3);
});

test("a packet takes what is annotated and an analyser's fields, and every field comes back", async () => {
  const { project, lead, add, give, edit, a } = annotating(['子猫']);
  add({ 'analyser.jsonl': asJsonl(['子猫/名詞/こねこ']) }, { as: 'suggestion' });
  give([1], a);
  const packet = makePacket(project, { name: 'A', out: fresh('a.kpacket') }).path;
  const word = { start: 0, end: 2, ...byField(() => 'B') };
  const answers = await withProject((await openPacket(packet, fresh('a.kireme'))).path, (away) => {
    expect(getSetting(away, 'annotates')).toEqual(['tags', 'readings', 'units']);
    expect(importedWords(away, getSentence(away, 1))).toEqual([
      { start: 0, end: 2, pos: '名詞', reading: 'こねこ' },
    ]);
    const confirm = { action: 'confirm', base: '?', gaps: '-', attributes: [word] };
    applyEdit(away, leadOf(away, 'studio'), { uid: randomUUID(), sentence: 1, ...confirm });
    return saveAnswers(away, { out: fresh('a.kanswers') }).path;
  });
  edit(1, { action: 'attributes', attributes: [{ start: 0, end: 2, lemma: '仔猫' }] }, a);
  expect(mergeAnswers(project, lead, answers)).toMatchObject({ finished: 1, overridden: 1 });
  expect(goldFields(project)).toEqual([[{ ...word, lemma: '仔猫' }]]);
});

// Kireme 0.1.0 made the files in released/. Never make them again with a later version.
test('a packet of 0.1.0 opens, and its answers merge', async () => {
  const released = (name) => packagePath('test', 'team', 'released', name);
  const { path, ...opened } = await openPacket(released('a.kpacket'), fresh('a.kireme'));
  expect(opened).toEqual({ name: 'A', sentences: 2 });
  expect(await withProject(path, (away) => getSetting(away, 'annotates'))).toEqual([]);
  const folder = scratch({ 'lead.kireme': gunzipSync(readFileSync(released('project.gz'))) });
  await withProject(join(folder, 'lead.kireme'), (project) => {
    expect(mergeAnswers(project, leadOf(project, 'cli'), released('a.kanswers')).finished).toBe(1);
    expect(goldFields(project)).toEqual([[{ start: 0, end: 2, pos: '名詞', reading: 'こねこ' }]]);
  });
});
