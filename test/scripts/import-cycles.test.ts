import { sep } from 'node:path';
import { expect, test } from 'vitest';
import { importCycles } from '../../scripts/import-cycles.js';
import { scratch } from '../support/scratch.ts';

const cyclesIn = (files) => importCycles(scratch(files)).map(({ cycle }) => cycle.replaceAll(sep, '/'));

test('a cycle of files is found through type imports and lazy ones', () => {
  expect(cyclesIn({ 'a.ts': "import type { B } from './b.ts';", 'b.ts': "await import('./a.ts');" })).toEqual(
    ['a.ts → b.ts → a.ts', 'b.ts → a.ts → b.ts'],
  );
});

test('sibling folders may import each other one way only', () => {
  const files = { 'x/a/1.ts': "import '../b/deep/1.ts';", 'x/b/deep/1.ts': '', 'x/a/2.ts': '' };
  expect(cyclesIn(files)).toEqual([]);
  expect(cyclesIn({ ...files, 'x/b/2.ts': "import '../a/2.ts';" })).toEqual([
    'x/a → x/b → x/a',
    'x/b → x/a → x/b',
  ]);
});
