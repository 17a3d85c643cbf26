import { existsSync, symlinkSync } from 'node:fs';
import { Server } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { listFolder } from '../../src/server/browse.ts';
import { startServer } from '../../src/server/server.ts';
import { Session } from '../../src/studio/session/session.ts';
import { scratch } from '../support/scratch.ts';
import { serve } from '../support/server.ts';
import { asFile, madeUpLines, newStudio } from '../support/studio.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('a project that cannot be read for a while does not end the server, and no change goes untold', () => {
  const { project, add } = newStudio();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const events = [];
  const session = new Session(project, (event) => events.push(event.type));
  onTestFinished(() => session.close());
  add({ 'a.txt': '猫が鳴く\n' });
  const reading = vi.spyOn(project, 'value').mockImplementation(() => {
    throw Object.assign(new Error('disk I/O error'), { code: 'SQLITE_IOERR_READ' });
  });
  vi.advanceTimersByTime(120_000);
  expect(events).toEqual([]);
  reading.mockRestore();
  vi.advanceTimersByTime(1000);
  expect(events).toContain('changed');
});

test('an address that this machine lacks is not blamed on the port', async () => {
  vi.spyOn(Server.prototype, 'listen').mockImplementation(function () {
    process.nextTick(() => this.emit('error', Object.assign(new Error(), { code: 'EADDRNOTAVAIL' })));
    return this;
  });
  await expect(startServer({ port: 0 })).rejects.toThrow(/cannot listen at 127.0.0.1.*--host/);
});

test('a new project that cannot be opened yet is not made', async () => {
  const { path, folder, add } = newStudio();
  add({ 'gold.txt': asFile(madeUpLines(100)) }, { format: 'words', split: 'train' });
  const { call } = await serve(['serve', path]);
  await call('train/start', { epochs: 10_000 });
  const other = join(folder, 'other.kireme');
  await expect(call('projects/create', { path: other, standard: 'juman' })).rejects.toThrow(/still running/);
  expect(existsSync(other)).toBe(false);
});

test.skipIf(process.platform === 'win32')('a link that leads in a circle does not hide its folder', () => {
  const folder = scratch({ 'texts/a.txt': '' });
  symlinkSync('loop', join(folder, 'loop'));
  symlinkSync('texts', join(folder, 'link'));
  expect(listFolder(folder).entries.map(({ name, folder }) => [name, folder])).toEqual([
    ['link', true],
    ['texts', true],
    ['loop', false],
  ]);
});

test.skipIf(process.platform === 'win32')(
  'automatic jobs never outrank the studio that starts them',
  async () => {
    const { path, add } = newStudio('juman');
    add({ 'a.txt': '猫が鳴く\n' });
    // As for any user but an administrator, raising a priority fails.
    const strict = `import os from 'node:os';
    import { syncBuiltinESMExports } from 'node:module';
    const { setPriority } = os;
    setPriority(Math.max(15, os.getPriority()));
    os.setPriority = (...args) => {
      if (args.at(-1) < 15) throw new Error('EACCES');
      setPriority(...args);
    };
    syncBuiltinESMExports();`;
    const preload = pathToFileURL(join(scratch({ 'strict.mjs': strict }), 'strict.mjs'));
    const { jobWhere } = await serve(['serve', path], { NODE_OPTIONS: `--import=${preload}` });
    expect(await jobWhere(({ task, state }) => task === 'rank' && state !== 'running')).toMatchObject({
      state: 'done',
    });
  },
);
