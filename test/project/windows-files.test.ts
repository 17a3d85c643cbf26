// What Windows refuses and other systems allow.
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { createProject } from '../../src/project/open.ts';
import { replaceFile, replaceWhole } from '../../src/whole-file.ts';
import { scratch } from '../support/scratch.ts';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, mkdirSync: vi.fn(fs.mkdirSync), renameSync: vi.fn(fs.renameSync) };
});
const real = await vi.importActual('node:fs');

afterEach(() => void vi.resetAllMocks());

function refuse(code) {
  throw Object.assign(new Error(code), { code });
}

function replaceFolder(folder) {
  replaceWhole(join(folder, 'out'), (partial) => {
    mkdirSync(partial);
    writeFileSync(join(partial, 'a.txt'), 'new');
  });
}

test('a file and a project can go into the root of a drive, which cannot be made', () => {
  const root = real.realpathSync(scratch());
  mkdirSync.mockImplementation((path, options) =>
    path === root ? refuse('EPERM') : real.mkdirSync(path, options),
  );
  replaceFile(join(root, 'a.txt'), '猫');
  createProject(join(root, 'a.kireme'), 'custom').close();
  expect(readdirSync(root).sort()).toEqual(['a.kireme', 'a.txt']);
});

test('an earlier output comes back if the new one cannot take its place', () => {
  const folder = scratch({ 'out/a.txt': 'old' });
  renameSync.mockImplementationOnce(real.renameSync).mockImplementationOnce(() => refuse('EIO'));
  expect(() => replaceFolder(folder)).toThrow('EIO');
  expect(readFileSync(join(folder, 'out', 'a.txt'), 'utf8')).toBe('old');
});

test('a move waits for a virus scanner to let go', () => {
  const folder = scratch({ 'out/a.txt': 'old' });
  const platform = vi.spyOn(process, 'platform', 'get');
  renameSync.mockImplementationOnce(() => {
    platform.mockReturnValueOnce('win32');
    refuse('EPERM');
  });
  replaceFolder(folder);
  platform.mockRestore();
  expect(readFileSync(join(folder, 'out', 'a.txt'), 'utf8')).toBe('new');
});
