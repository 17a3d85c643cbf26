// Kireme 0.1.0 made the files in released/, from text written for this test, and gave the answers in expected.json.
// Never make them again with a later version.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { scratch } from '../support/scratch.ts';
import { kireme } from '../support/studio.ts';

const released = (name) => packagePath('test', 'project', 'released', name);
const expected = JSON.parse(readFileSync(released('expected.json'), 'utf8'));
const TEXT = '子猫が庭を走る\n母は天気予報を見る\n';

function run(...args) {
  const { status, stdout, stderr } = kireme(args, TEXT);
  expect(status, stderr).toBe(0);
  return stdout;
}
const json = (...args) => JSON.parse(run(...args, '--json'));

function project() {
  const folder = scratch({ 'old.kireme': gunzipSync(readFileSync(released('project.gz'))) });
  return [join(folder, 'old.kireme'), folder];
}

test('a project of 0.1.0 keeps its gold, layers, rules, words, flags and assignments', () => {
  const [path, folder] = project();
  run('check', path);
  run('export', path, '--format', 'jsonl', '--out', join(folder, 'out'));
  const gold = ['train', 'dev', 'test'].flatMap((split) =>
    readFileSync(join(folder, 'out', `${split}.jsonl`), 'utf8')
      .trim()
      .split('\n'),
  );
  expect(gold.map((line) => JSON.parse(line))).toEqual(expected.gold);
  expect(json('agreement', path)).toMatchObject(expected.agreement);
  expect(run('guidelines', 'show', path)).toContain('`天気|予報`');
  expect(run('dictionary', 'list', path)).toBe('高血圧\t名詞\n');
  expect(json('status', path).flags.first).toMatchObject([{ text: '星が光る', note: '要確認' }]);
  expect(json('undo', path)).toEqual({ action: 'team', skipped: 0 });
});

test('models of 0.1.0 cut and tag as they did, and can be trained further', () => {
  const [path, folder] = project();
  const fast = join(folder, 'fast.kmodel');
  run('model', 'export', path, '1', fast);
  for (const [preset, model] of Object.entries({
    fast,
    paper: released('paper.kmodel'),
    lstm: released('lstm.kmodel'),
  }))
    expect(run('segment', '--model', model)).toBe(expected.segmented[preset]);
  expect(run('segment', '--project', path, '--format', 'kytea', '--tags')).toBe(expected.tagged);
  run('train', path, '--from', 'current', '--epochs', '1');
  expect(json('runs', path).runs).toMatchObject([3, 2, 1].map((id) => ({ id, state: 'done' })));
});
