import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { createProject, openProject } from '../../src/project/open.ts';
import { goldOf } from '../../src/text/gold.ts';
import { scratch } from '../support/scratch.ts';
import { newStudio } from '../support/studio.ts';

test('a closed project is one file that says what it is', () => {
  const { project, path, folder, add } = newStudio();
  add({ 'a.txt': '猫が鳴いた。\n' });
  expect(project.db.pragma('synchronous', { simple: true })).toBe(3);
  project.close();
  expect(readdirSync(folder)).toHaveLength(1);
  const header = readFileSync(path);
  expect(header.toString('latin1', 68, 72)).toBe('KIRM');
  expect(header.readUInt32BE(60)).toBeGreaterThan(0);
});

test('foreign and newer files are refused and stay untouched', () => {
  const folder = scratch();
  const [text, foreign, newer] = ['text', 'foreign', 'newer'].map((name) => join(folder, `${name}.kireme`));
  writeFileSync(text, '猫が鳴いた。\n'.repeat(100));
  new Database(foreign).exec('CREATE TABLE other (x)').close();
  createProject(newer, 'juman').close();
  new Database(newer).exec('PRAGMA user_version = 999').close();
  for (const [path, cause] of [
    [text, /not a Kireme project/],
    [foreign, /not a Kireme project/],
    [newer, /newer Kireme/],
  ]) {
    const before = readFileSync(path);
    expect(() => openProject(path)).toThrow(cause);
    expect(() => createProject(path, 'juman')).toThrow(/already exists/);
    expect(readFileSync(path).equals(before)).toBe(true);
  }
  expect(() => openProject(join(folder, 'none.kireme'))).toThrow(/no project/);
  expect(readdirSync(folder)).toHaveLength(3);
});

const vote = (kind, gaps, annotator = null) => ({ kind, gaps, annotator });

test.each([
  ['a suggestion is never gold', [vote('suggestion', '||')], null],
  [
    'a person overrides imported gold only where they decided',
    [vote('imported', '||'), vote('annotator', '-?', 1)],
    '-|',
  ],
  ['unknown is no vote', [vote('annotator', '|?', 1), vote('annotator', '?-', 2)], '|-'],
  [
    'a disputed gap is unknown',
    [vote('imported', '||'), vote('annotator', '||', 1), vote('annotator', '-|', 2)],
    '?|',
  ],
  [
    'a ruling settles it',
    [vote('annotator', '||', 1), vote('annotator', '-|', 2), vote('ruling', '-?')],
    '-|',
  ],
  [
    "one person's layers do not dispute each other",
    [vote('annotator', '||', 1), vote('annotator', '-?', 1)],
    '-|',
  ],
])('%s', (_, votes, gold) => {
  expect(goldOf(votes, false)).toBe(gold);
});
