import { readFileSync } from 'node:fs';
import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { GroupCommit } from '../../src/project/group-commit.ts';
import { openProject } from '../../src/project/open.ts';
import { exposureOf } from '../../src/server/exposure.ts';
import { failureFor } from '../../src/server/guard.ts';
import { startServer } from '../../src/server/server.ts';
import { invite } from '../../src/studio/people.ts';
import { certificate, hasOpenssl } from '../support/certificate.ts';
import { clientOf, serve } from '../support/server.ts';
import { asFile, kireme, madeUpLines, newStudio } from '../support/studio.ts';
import { confirmTogether, discrepancies } from './crowd.ts';
import { newTeam } from './support.ts';

/** Names under .example and 192.0.2.1 are only ever checked as text. Nothing here binds or calls them. */
const ELSEWHERE = '192.0.2.1';

function ask(url, { method = 'GET', headers = {}, ca = undefined } = {}) {
  const request = String(url).startsWith('https') ? secureRequest : plainRequest;
  return new Promise((resolve, reject) => {
    request(url, { method, headers, ca, servername: 'localhost' }, async (response) =>
      resolve({
        status: response.statusCode,
        cookie: response.headers['set-cookie']?.[0],
        body: await text(response),
      }),
    )
      .on('error', reject)
      .end(method === 'POST' ? '{}' : undefined);
  });
}

test('other machines are refused plain HTTP, with or without a public address', () => {
  for (const host of [ELSEWHERE, '0.0.0.0', '::', 'kireme.example', '']) {
    expect(() => exposureOf({ host })).toThrow(/only over TLS/);
    expect(() => exposureOf({ host, publicUrl: 'https://kireme.example' })).toThrow(/only over TLS/);
  }
  for (const publicUrl of ['http://kireme.example', 'https://kireme.example/studio', 'kireme.example'])
    expect(() => exposureOf({ publicUrl })).toThrow(/https address with no path/);
  expect(() => exposureOf({ cert: 'cert.pem' })).toThrow(/both --cert and --key/);
  expect(exposureOf({})).toMatchObject({ bind: '127.0.0.1', shared: false });
});

describe.runIf(hasOpenssl)('with a certificate', () => {
  test('a wrong key or name is reported before anything listens', () => {
    const [own, other] = [certificate(), certificate()];
    expect(() => exposureOf({ cert: own.cert, key: other.key })).toThrow(/not a certificate and its key/);
    expect(() => exposureOf({ ...own, host: ELSEWHERE })).toThrow(/certificate is for DNS:localhost/);
    expect(() => exposureOf({ ...own, host: '0.0.0.0' })).toThrow(/--public-url/);
    const { origins, port } = exposureOf({
      ...own,
      host: ELSEWHERE,
      publicUrl: 'https://kireme.example:9443',
    });
    expect(origins(port).map(({ origin }) => origin)).toEqual([
      'https://kireme.example:9443',
      `https://${ELSEWHERE}:9443`,
    ]);
  });

  test('an invitation made by command lets its person in over TLS, by a secure cookie', async () => {
    const { path } = newTeam(['猫 が 鳴く']);
    const { cert, key } = certificate();
    const { url } = await serve(['serve', path, '--port', '0', '--cert', cert, '--key', key]);
    const ca = readFileSync(cert);
    const link = kireme(['team', 'invite', path, 'A']).stdout.trim();
    expect(link).toMatch(`https://127.0.0.1:${url.port}/?token=`);
    const [cookie, ...flags] = (await ask(link, { ca })).cookie.split('; ');
    expect(cookie).toMatch(/^__Host-/);
    expect(flags).toEqual(expect.arrayContaining(['Secure', 'HttpOnly', 'SameSite=Strict', 'Path=/']));
    const summary = (origin) =>
      ask(`${url.origin}/api/project/summary`, { method: 'POST', ca, headers: { cookie, origin } });
    expect(JSON.parse((await summary(url.origin)).body)).toMatchObject({ you: { name: 'A' }, path: '' });
    expect((await summary(url.origin.replace('https', 'http'))).status).toBe(403);
    await expect(ask(link.replace('https', 'http'))).rejects.toThrow();
  });
});

test('behind a proxy, only the public address and the machine itself are let in', async () => {
  // A port that was free a moment ago, since the printed address is the proxy's.
  const probe = await startServer({ port: 0 });
  const { origin: local, port } = new URL(probe.url);
  await probe.close();
  const { url, authorization } = await serve([
    'serve',
    '--port',
    port,
    '--public-url',
    'https://kireme.example',
  ]);
  expect(url.origin).toBe('https://kireme.example');
  const hello = async (headers) =>
    (await ask(`${local}/api/hello`, { method: 'POST', headers: { authorization, ...headers } })).status;
  expect(await hello({ host: 'kireme.example', origin: url.origin })).toBe(200);
  expect(await hello({ origin: url.origin })).toBe(200);
  // A project that is opened later learns the address too.
  const { path } = newTeam(['猫 が 鳴く']);
  await clientOf(local, url.searchParams.get('token')).call('projects/open', { path });
  expect(kireme(['team', 'invite', path, 'A']).stdout).toMatch(/^https:\/\/kireme.example\/\?token=/);
  expect(await hello({ host: 'other.example', 'x-forwarded-host': 'kireme.example' })).toBe(403);
  expect(await hello({ host: 'kireme.example', origin: 'http://kireme.example' })).toBe(403);
  expect((await ask(`${local}/${url.search}`, { headers: { host: 'kireme.example' } })).cookie).toMatch(
    /^__Host-.*; Secure/,
  );
});

test('an invitation is stored hashed, has its own preferences, and its stream ends with it', async () => {
  const { project, path } = newTeam(['猫 が 鳴く']);
  const server = await serve(['serve', path]);
  const tokens = [(await server.call('team/invite', { name: 'A' })).token, invite(project, 'B', null).token];
  expect(project.db.serialize().includes(tokens[0])).toBe(false);
  const [a, b] = tokens.map((token) => clientOf(server.url.origin, token));
  await a.call('preferences/set', { theme: 'dark' });
  const themes = await Promise.all(
    [a, b, server].map(async ({ call }) => (await call('hello')).preferences.theme),
  );
  expect(themes).toEqual(['dark', undefined, undefined]);

  const streams = await Promise.all([a, b].map(({ get }) => get('/api/events')));
  kireme(['team', 'revoke', path, 'A']);
  expect(await streams[0].text()).toContain('"project"');
  expect([(await a.post('hello')).status, (await b.post('hello')).status]).toEqual([401, 200]);

  const other = newStudio();
  await server.call('projects/open', { path: other.path });
  expect((await streams[1].text()).match(/"project"/g)).toHaveLength(1);
  expect((await b.post('hello')).status).toBe(401);
});

test("a failure on the host tells a guest nothing of the host's files", () => {
  const error = Object.assign(new Error(), { code: 'EACCES', path: '/srv/corpus' });
  expect(failureFor(null, error).text.en).toContain('/srv/corpus');
  expect(JSON.stringify(failureFor({}, error))).not.toContain('/srv');
});

test('twenty clients confirm at once during a training run: nothing is lost, doubled or done twice', async () => {
  const lines = madeUpLines(1500);
  const { project, path, add, person } = newTeam(lines.slice(100), 'juman');
  add({ 'gold.txt': asFile(lines.slice(0, 100)) }, { format: 'words', split: 'train' });
  const tokens = Array.from(
    { length: 20 },
    (_, i) => invite(project, person(`client ${i}`).name, null).token,
  );
  const server = await serve(['serve', path]);
  const training = await server.call('train/start', { epochs: 10_000 });
  await server.jobWhere((job) => job.id === training.id && job.training.some(({ type }) => type === 'start'));
  const { acknowledged } = await confirmTogether(server.url.origin, tokens, (done) => done < 30, true);
  expect((await server.jobWhere((job) => job.id === training.id)).state).toBe('running');
  await server.stop('SIGKILL');
  expect(acknowledged).toHaveLength(600);
  expect(discrepancies(project, acknowledged)).toEqual({ lost: 0, doubled: 0, doneTwice: 0 });
});

test('edits wait in order for a long transaction, and leave the thread free meanwhile', async () => {
  const { project, decide, gold, a } = newTeam(['猫 だ']);
  const [group, other] = [new GroupCommit(project), openProject(project.path)];
  other.run('BEGIN IMMEDIATE');
  const first = group.write(() => void decide(1, '-', a));
  // The lock is held on this very thread, so an edit that blocked it would never get the lock.
  await setTimeout(60);
  const second = group.write(gold);
  expect(gold()).toEqual([]);
  other.run('ROLLBACK');
  other.close();
  expect(await Promise.all([first, second])).toEqual([undefined, ['-']]);
});

test('of edits that share a commit, one that fails takes no other with it and leaves nothing behind', async () => {
  const { project, decide, gold, a } = newTeam(['猫 だ', '犬 だ', '雨 だ']);
  const group = new GroupCommit(project);
  const outcomes = await Promise.allSettled(
    [1, 2, 3].map((id) =>
      group.write(() => {
        decide(id, '|', a);
        if (id === 2) decide(id, '||', a);
      }),
    ),
  );
  expect(outcomes.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect([gold(), project.db.inTransaction]).toEqual([['|', '|'], false]);
});
