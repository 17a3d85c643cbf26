import { get } from 'node:http';
import { expect, test } from 'vitest';
import { ROUTES } from '../../src/server/api.ts';
import { gapsOf } from '../../src/text/gaps.ts';
import { serve } from '../support/server.ts';
import { asFile, asRaw, madeUpLines, newStudio } from '../support/studio.ts';

const LINES = madeUpLines(200);

test('only this launch, on its own origin, gets in', async () => {
  const { url, authorization, post } = await serve(['serve']);
  expect(url.hostname).toBe('127.0.0.1');
  for (const name of [...Object.keys(ROUTES), 'upload']) {
    expect((await post(name, {}, { authorization: 'Bearer wrong' })).status, name).toBe(401);
  }
  for (const path of ['/', '/api/events', '/?token=wrong'])
    expect((await fetch(url.origin + path)).status).toBe(401);
  expect((await post('hello', {}, { origin: 'http://127.0.0.1:1' })).status).toBe(403);
  const rebound = await new Promise((resolve) =>
    get(url, { headers: { host: `studio.example:${url.port}`, authorization } }, resolve),
  );
  expect(rebound.resume().statusCode).toBe(403);

  const page = await fetch(url);
  expect(page.headers.get('content-security-policy')).toMatch(/default-src 'none'.*script-src 'self';/);
  expect(page.headers.get('access-control-allow-origin')).toBeNull();
  const [cookie, ...flags] = page.headers.get('set-cookie').split('; ');
  expect(flags).toEqual(expect.arrayContaining(['HttpOnly', 'SameSite=Strict']));
  expect(
    (
      await fetch(`${url.origin}/api/hello`, {
        method: 'POST',
        body: '{}',
        headers: { cookie, origin: url.origin },
      })
    ).status,
  ).toBe(200);
});

test('an edit that was answered survives a kill, and cannot land in another project', async () => {
  const { path, add, gold } = newStudio();
  add({ 'a.txt': '猫が鳴く\n' });
  const { call, post, stop } = await serve(['serve', path]);
  const edit = { uid: 'first-edit', sentence: 1, action: 'confirm', base: '???', gaps: '||-' };
  expect((await (await post('edit/save', edit, { 'kireme-project': 'another' })).json()).code).toBe(
    'no-project',
  );
  await expect(call('edit/save', { ...edit, gaps: 'abc' })).rejects.toThrow(/malformed/);
  await call('edit/save', edit);
  await stop('SIGKILL');
  expect(gold()).toEqual(['||-']);
});

test('dropped files import as a job, and their names stay inside the upload folder', async () => {
  const { path, sentences } = newStudio();
  const { url, authorization, call, finished } = await serve(['serve', path]);
  function upload(name) {
    const body = new FormData();
    body.set('batch', 'one');
    body.set(name, new Blob(['猫が鳴く。犬も鳴く。']));
    return fetch(`${url.origin}/api/upload`, { method: 'POST', body, headers: { authorization } });
  }
  expect((await upload('../outside.txt')).status).toBe(400);
  const { folder } = await (await upload('日記/一月.txt')).json();
  expect((await finished(await call('import/start', { paths: [folder] }))).result.added).toBe(2);
  expect(sentences()).toHaveLength(2);
});

test('training can be cancelled, and corrections bring an update and a new ranking unasked', async () => {
  const { path, add } = newStudio();
  add({ 'gold.txt': asFile(LINES.slice(0, 100)) }, { format: 'words', split: 'train' });
  add({ 'pool.txt': asRaw(LINES.slice(100)) }, { split: 'train' });
  const { call, finished, jobWhere } = await serve(['serve', path]);
  const long = await call('train/start', { epochs: 10_000 });
  await jobWhere((job) => job.id === long.id && job.training.some(({ type }) => type === 'point'));
  await call('jobs/cancel', { job: long.id });
  expect((await finished(long)).state).toBe('cancelled');
  expect(await call('runs/list')).toMatchObject([{ state: 'cancelled', hasModel: false }]);

  for (const { id, own } of await call('queue/next', { mode: 'sentence', count: 20 })) {
    await call('edit/save', {
      uid: `edit-of-${id}`,
      sentence: id,
      action: 'confirm',
      base: own,
      gaps: gapsOf(LINES[id - 1].split(' ')),
    });
  }
  const update = await jobWhere((job) => job.task === 'update' && job.state === 'done');
  await jobWhere((job) => job.task === 'rank' && job.id > update.id && job.state === 'done');
  expect((await call('project/summary')).model.run).toBe(update.result.id);
  expect((await call('queue/next', { mode: 'sentence', count: 1 }))[0].reason.kind).toBe('doubt');
});

test.runIf(process.platform === 'linux')(
  'where Electron cannot run, the start command says so and serves the browser',
  async () => {
    const { call, stderr } = await serve([], { DISPLAY: '', WAYLAND_DISPLAY: '' });
    await call('projects/sample');
    expect((await call('queue/next', { mode: 'sentence', count: 5 })).length).toBe(5);
    expect((await call('projects/recent')).recent[0].name).toBe('sample');
    expect(stderr()).toMatch(/^Electron cannot run here .*\n$/);
  },
);
