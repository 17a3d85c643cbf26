import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/package.ts';
import { scratch } from '../support/scratch.ts';

function runInAnotherPackage(files, args) {
  const cwd = scratch(files);
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packagePath(), join(cwd, 'node_modules', 'kireme'), 'junction');
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  return stdout + stderr;
}

test("the manual's example runs in Node", () => {
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(packagePath('docs', 'library.md'), 'utf8'));
  expect(runInAnotherPackage({ 'main.mjs': example }, ['main.mjs'])).toMatch(
    /^子猫 0 2 [\d.]+\nが 2 3 [\d.]+\n鳴いた 3 6 [\d.]+\n$/,
  );
});

test('the library imports nothing', () => {
  expect(readFileSync(packagePath('dist', 'index.js'), 'utf8')).not.toMatch(/^import |\b(import|require)\(/m);
});

test('the library has types', () => {
  const source = `import { loadModel } from 'kireme';
    const [word] = (await loadModel(new Uint8Array())).segment('猫');
    export const right: number = word.start;
    export const wrong: number = word.text;`;
  const tsc = [
    packagePath('node_modules', 'typescript', 'bin', 'tsc'),
    '--noEmit',
    '--module',
    'nodenext',
    '--lib',
    'es2022',
  ];
  expect(runInAnotherPackage({ 'main.mts': source }, [...tsc, 'main.mts'])).toMatch(
    /^main\.mts\(4,\d+\): error TS2322.*\s*$/,
  );
});
