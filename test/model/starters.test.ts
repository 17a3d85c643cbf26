import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { loadModel } from '../../src/model/index.ts';
import { packagePath } from '../../src/package.ts';

const rows = readFileSync(new URL('starter-sentences.tsv', import.meta.url), 'utf8')
  .split('\n')
  .filter((line) => line && !line.startsWith('#'))
  .map((line) => line.split('\t'));

describe.each([
  ['juman', 0],
  ['unidic', 1],
])('the %s starter', async (standard, column) => {
  const model = await loadModel(readFileSync(packagePath('models', `${standard}.kmodel`)));

  test.each(rows.map((row) => row[column]))('cuts %s', (line) => {
    expect(model.segment(line.replaceAll(' ', '')).map(({ text }) => text)).toEqual(line.split(' '));
  });
});
