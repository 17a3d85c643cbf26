import { expect, test } from 'vitest';
import { putSetting } from '../../src/project/settings.ts';
import { auditProject } from '../../src/studio/audit/audit.ts';
import { markFieldIntended } from '../../src/studio/audit/field-findings.ts';
import { findingsOf } from '../../src/studio/audit/findings.ts';
import { revertEntry } from '../../src/studio/edit/history.ts';
import { splitSentence } from '../../src/studio/edit/restructure.ts';
import { applyRetags } from '../../src/studio/search/retag.ts';
import { kireme } from '../support/studio.ts';
import { asJsonl } from '../support/tagged.ts';
import { newWorkspace } from './support.ts';

const weather = (before, reading = 'てんき') => `${before}/連体詞 天気/名詞/${reading} だ/助動詞`;
const GOLD = [weather('この', 'てんけ'), weather('あの'), weather('その')];

function audited(lines, { annotates = ['tags', 'readings'], standard = 'custom' } = {}) {
  const studio = newWorkspace({ standard });
  const { project, lead, workspace } = studio;
  putSetting(project, 'annotates', annotates);
  studio.add({ 'gold.jsonl': asJsonl(lines) }, { as: 'gold', split: 'train' });
  const findings = () => findingsOf(workspace, lead).fieldFindings;
  return { ...studio, findings, audit: () => auditProject(project, lead, {}).then(findings) };
}

test('a reading that gold gives otherwise elsewhere is found, accepted and undone', async () => {
  const { audit, findings, workspace, project, lead } = audited(GOLD);
  const [finding, ...rest] = await audit();
  expect(rest).toEqual([]);
  expect(finding).toMatchObject({
    ...{ sentence: 1, word: '天気', field: 'reading', proposed: { reading: 'てんき' }, state: 'open' },
    variants: [
      { value: 'てんき', count: 2 },
      { value: 'てんけ', count: 1 },
    ],
  });
  const { entry } = applyRetags(workspace, lead, [
    { ...finding, fields: finding.proposed, seen: finding.fields },
  ]);
  expect(findings()).toMatchObject([{ state: 'fixed', entry }]);
  revertEntry(project, lead, entry);
  expect(findings()).toMatchObject([{ state: 'open', entry: null }]);
});

test('an intended field stays so through a split and another check, until it changes', async () => {
  const { audit, workspace, project, lead, edit } = audited(GOLD);
  await audit();
  markFieldIntended(workspace, lead, { sentence: 1, start: 2, field: 'reading', intended: true });
  splitSentence(project, lead, 1, 2);
  expect(await audit()).toMatchObject([{ sentence: 5, start: 0, state: 'intended' }]);
  edit(5, { action: 'attributes', attributes: [{ start: 0, end: 2, reading: 'てんこ' }] });
  expect(await audit()).toMatchObject([{ state: 'open' }]);
});

test('fields that the project does not annotate are left alone, and test is no precedent for train', async () => {
  expect(await audited(GOLD, { annotates: ['tags'] }).audit()).toEqual([]);
  const { add, audit } = audited(GOLD.slice(0, 1));
  add({ 'test.jsonl': asJsonl(GOLD.slice(1)) }, { as: 'gold', split: 'test' });
  expect(await audit()).toEqual([]);
});

test('by command, a model doubts a tag that has no precedent', () => {
  const { path } = audited(['子猫/名詞-普通名詞 が/副詞 鳴いた/動詞'], { standard: 'juman' });
  const rows = (...flags) => JSON.parse(kireme(['audit', path, '--json', ...flags]).stdout);
  expect(rows('--only', 'fields')).toMatchObject([
    { text: '子猫が鳴いた', offset: 2, word: 'が', field: 'pos', gold: '副詞', proposed: '助詞-格助詞' },
  ]);
});
