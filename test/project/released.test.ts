// Kireme 0.1.0 made the files in released/, from text written for this test, and gave the answers in expected.json.
// Never make them again with a later version.
import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { expect, test, vi } from 'vitest';
import { attributesOf } from '../../src/formats/corpora/attributes.ts';
import { packagePath } from '../../src/package.ts';
import { allGold } from '../../src/project/annotations.ts';
import { listBackups } from '../../src/project/backups.ts';
import { withProject } from '../../src/project/open.ts';
import { gapsOf } from '../../src/text/gaps.ts';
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
  // An export now gives readable ids, and spells out the fields on imported lines.
  const essence = ({ id, uid = id, document: _, attributes, ...rest }) => {
    const { text, words, gaps = gapsOf(words), original } = rest;
    return { ...rest, uid, fields: attributesOf({ text, gaps, original, attributes }) };
  };
  expect(gold.map((line) => essence(JSON.parse(line)))).toEqual(expected.gold.map(essence));
  expect(json('agreement', path)).toMatchObject(expected.agreement);
  expect(run('guidelines', 'show', path)).toContain('`天気|予報`');
  expect(run('dictionary', 'list', path)).toBe('高血圧\t名詞\n');
  expect(json('status', path).flags.first).toMatchObject([{ text: '星が光る', note: '要確認' }]);
  expect(json('undo', path)).toEqual({ action: 'team', skipped: 0 });
});

test('a read-only project of 0.1.0 can be looked at, exported and copied, and stays as it is', () => {
  const [path, folder] = project();
  const [bytes, elsewhere] = [readFileSync(path), scratch()];
  chmodSync(path, 0o444);
  expect(json('status', path).flags.count).toBe(1);
  expect(json('export', path, '--format', 'jsonl', '--out', join(elsewhere, 'out')).sentences).toBe(
    expected.gold.length,
  );
  run('backup', path, '--out', join(elsewhere, 'copy.kireme'));
  run('check', join(elsewhere, 'copy.kireme'));
  expect(kireme(['undo', path])).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
  expect(readdirSync(folder)).toEqual(['old.kireme']);
  expect(readFileSync(path).equals(bytes)).toBe(true);
});

test('a project of 0.1.0 can be read when there is no room to migrate it', async () => {
  const [path] = project();
  const { exec } = Database.prototype;
  const full = vi.spyOn(Database.prototype, 'exec').mockImplementation(function (sql) {
    if (!this.memory && sql.includes('CREATE')) throw new Database.SqliteError('full', 'SQLITE_FULL');
    return exec.call(this, sql);
  });
  const gold = await withProject(path, (opened) => {
    expect(() => opened.write(() => {})).toThrow(/disk is full/);
    return allGold(opened);
  }).finally(() => full.mockRestore());
  expect(listBackups(path)).toEqual([]);
  expect(gold).toEqual(await withProject(path, allGold));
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
