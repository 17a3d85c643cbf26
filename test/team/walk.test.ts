import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { openProject } from '../../src/project/open.ts';
import { putSetting } from '../../src/project/settings.ts';
import { ROUTES } from '../../src/server/api.ts';
import { createApp } from '../../src/server/app.ts';
import { path } from '../../src/server/fields.ts';
import { applyEdit } from '../../src/studio/edit/edits.ts';
import { importFiles } from '../../src/studio/import/import.ts';
import { QUEUE_MODES } from '../../src/studio/queue/queue.ts';
import { invite, revoke } from '../../src/studio/people.ts';
import { scratch } from '../support/scratch.ts';
import { clientOf, serve } from '../support/server.ts';
import { newTeam } from './support.ts';

/** All that the application answers under /api, whether or not it is in ROUTES. */
const ENDPOINTS = [
  ...new Set(
    createApp(null, null, null)
      .routes.filter((route) => route.path.startsWith('/api/'))
      .map(({ method, path }) => `${method} ${path.slice('/api/'.length)}`),
  ),
].map((endpoint) => endpoint.split(' '));
const OPEN_BESIDE_ROUTES = ['events', 'parked/*'];
const FOR_ANNOTATORS = Object.keys(ROUTES).filter((name) => ROUTES[name].role === 'annotator');
const schemaOf = (type) => z.toJSONSchema(type, { io: 'input', unrepresentable: 'any' });

test('every endpoint refuses no token and a revoked one, and keeps an annotator to their role', async () => {
  const { project, path } = newTeam(['猫 が 鳴く']);
  const [valid, revoked, replaced] = ['A', 'B', 'C'].map((name) => invite(project, name, null).token);
  revoke(project, 'B');
  invite(project, 'C', null);
  const { origin } = (await serve(['serve', path])).url;
  async function statusOf(token, method, name) {
    const client = clientOf(origin, token);
    // No route takes this, so that the ones that let it in do nothing.
    const response = await (method === 'GET' ? client.get(`/api/${name}`) : client.post(name, 0));
    await response.body.cancel();
    return response.status;
  }
  expect(ENDPOINTS.length).toBeGreaterThan(Object.keys(ROUTES).length + 1);
  for (const [method, name] of ENDPOINTS) {
    for (const token of [undefined, revoked, replaced])
      expect(await statusOf(token, method, name), name).toBe(401);
    const open = FOR_ANNOTATORS.includes(name) || OPEN_BESIDE_ROUTES.includes(name);
    expect(open ? [200, 400] : [403], name).toContain(await statusOf(valid, method, name));
  }
});

test("nothing that takes a path, starts a job or reads people's layers is open to an annotator", () => {
  const { $schema: _, ...pathSchema } = schemaOf(path);
  for (const name of FOR_ANNOTATORS) {
    expect(JSON.stringify(schemaOf(ROUTES[name].input)), name).not.toContain(JSON.stringify(pathSchema));
    expect(name).not.toMatch(
      /^(export|import|train|runs|evaluate|jobs|files|projects|team|disputes|packets|audit)\//,
    );
  }
});

/** Values that aim a generated input at the blind sentence, 高血圧症. */
const AIMED = {
  gaps: '--|',
  base: '???',
  decided: '???',
  fixed: '?-?',
  marks: '|||',
  text: '血圧',
  query: '',
  word: '血圧',
  uid: 'one-edit',
  gap: 0,
  from: 0,
  start: 0,
  offset: 2,
  count: 20,
};

function sample(schema, key = '') {
  const { type, properties = {}, required = [] } = schema;
  if (schema.oneOf ?? schema.anyOf) return sample((schema.oneOf ?? schema.anyOf)[0], key);
  if (schema.const ?? schema.enum) return schema.const ?? schema.enum[0];
  if (type === 'object') {
    const wanted = Object.keys(properties).filter(
      (name) => required.includes(name) || ['sentence', 'document'].includes(name),
    );
    return Object.fromEntries(wanted.map((name) => [name, sample(properties[name], name)]));
  }
  if (type === 'array') return [sample(schema.items, key)];
  // A retagging names its word by number.
  if (key === 'word' && type === 'integer') return 0;
  return AIMED[key] ?? { string: '血圧', boolean: true }[type] ?? 1;
}

test("whatever a colleague answered on a blind sentence, an annotator's every call and event is the same, and names no path", async () => {
  const { project, lead, give, a, b } = newTeam(['高 血圧 症', '低 血圧 症'], 'juman');
  importFiles(project, lead, {
    paths: [join(scratch({ 'more.txt': '血圧計\n' }), 'more.txt')],
    split: 'train',
  });
  give([1, 2], a, b);
  putSetting(project, 'learnAsYouGo', false);
  putSetting(project, 'annotates', ['tags', 'readings']);
  const { token } = invite(project, 'A', null);
  const reading = FOR_ANNOTATORS.filter((name) => !/save|fix|split|join/.test(name));
  const calls = [
    ...QUEUE_MODES.map((mode) => ['queue/next', { mode, count: 20, document: 1 }]),
    ...['all', 'gold', 'suggested'].map((within) => [
      'search/find',
      { query: { text: '高|血圧', mode: 'cut', within } },
    ]),
    ['search/precedent', { sentence: 2, gaps: '|-|', gap: 2 }],
    ['sentence/suggest', { sentence: 2, gaps: '|-|', decided: [], within: { start: 0, end: 4 } }],
    ...['pos=名詞', 'lemma=血圧'].map((text) => [
      'search/preview-retag',
      { query: { text, mode: 'fields' }, retagging: { word: 0, fields: { reading: 'けつあつ' } } },
    ]),
    // The annotator begins the sentence, but never finishes it, which would rightly unseal it.
    ...[...reading, 'edit/save', ...reading, ...FOR_ANNOTATORS].map((name) => [
      name,
      { ...sample(schemaOf(ROUTES[name].input)), ...(name === 'edit/save' && { gaps: '?-?' }) },
    ]),
  ];

  async function transcript(colleague) {
    const file = join(scratch(), 'copy.kireme');
    await project.db.backup(file);
    // With one home, revoking in one copy would end the link in the other too.
    const server = await serve(['serve', file], { KIREME_HOME: scratch() });
    await server.jobWhere((job) => job.task === 'rank' && job.state === 'done');
    const client = clientOf(server.url.origin, token);
    const events = (await client.get('/api/events')).text();
    const copy = openProject(file);
    for (const [i, edit] of colleague.entries())
      applyEdit(copy, b, { uid: `colleague-${i}`, sentence: 1, ...edit });
    await server.finished(
      await server.call('export/start', { format: 'words', out: join(dirname(file), 'out') }),
    );
    const answers = [];
    for (const [name, input] of calls)
      answers.push(`${name} ${await (await client.post(name, input)).text()}`);
    revoke(copy, 'A');
    copy.close();
    const heard = await events;
    expect(heard).toContain('"changed"');
    expect(heard).not.toMatch(/"job"|"sentences":\[1[,\]]/);
    expect(answers.join() + heard).not.toContain(JSON.stringify(tmpdir()).slice(1, -1));
    expect(answers.filter((answer) => /malformed|"internal"/.test(answer))).toEqual([]);
    // Each copy of the file, and each opening of it, has ids of its own.
    const { project: id, opening } = await server.call('hello');
    return answers.map((answer) =>
      answer
        .replaceAll(id, 'ID')
        .replaceAll(opening, 'OPENING')
        .replace(/"seat":"\w+-/, 'SEAT')
        .replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, 'TIME'),
    );
  }
  const colleague = (gaps, pos, note) => [
    { action: 'confirm', base: '???', gaps },
    { action: 'attributes', attributes: [{ start: 1, end: 3, pos }] },
    { action: 'flag', note },
  ];
  const [one, other] = await Promise.all([
    transcript(colleague('|-|', '動詞', '切る')),
    transcript(colleague('---', '助詞', 'つなぐ')),
  ]);
  expect(one).toEqual(other);
});
