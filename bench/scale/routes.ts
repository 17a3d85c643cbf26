import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../src/package.ts';
import { withProject } from '../../src/project/open.ts';
import { QUEUE_MODES } from '../../src/studio/queue/queue.ts';
import { parseCutting } from '../../src/text/cutting.ts';
import { GROUP_NAMES } from '../../src/text/standard-fields.ts';
import { disputeReading } from '../support/annotators.ts';
import { jobsOf, until, untilIdle } from '../support/jobs.ts';
import { Caller } from './caller.ts';
import type { Timings } from './timings.ts';
import type { Workload } from './workload.ts';

/** Enough confirmations for the model to be updated. */
const BATCH = 20;

async function editing(api: Caller, { size }: Workload): Promise<void> {
  const [first] = await api.call('queue/next', { mode: 'sentence', count: BATCH }, '(sentence)');
  const { id: sentence, shown: gaps, document } = first;
  for (const mode of QUEUE_MODES)
    await api.call('queue/next', { mode, count: BATCH, document: document.id }, `(${mode})`);
  await api.call('project/annotates', { groups: [...GROUP_NAMES] });
  await api.call('project/set', { key: 'learnAsYouGo', value: true });
  for (const { id, own, shown } of await api.call(
    'queue/next',
    { mode: 'sentence', count: BATCH },
    '(sentence)',
  ))
    await api.call('edit/save', {
      uid: randomUUID(),
      sentence: id,
      action: 'confirm',
      base: own,
      gaps: shown,
    });
  await api.call('project/set', { key: 'learnAsYouGo', value: false });
  await api.call('edit/undo');
  await api.call('edit/redo');
  await api.call('sentence/get', { sentence });
  await api.call('sentence/history', { sentence });
  await api.call('queue/sitting');
  await api.call('queue/isEmpty', { mode: 'unfinished' });
  await api.call('sentence/clear', { sentence });
  await api.call('edit/save', { uid: randomUUID(), sentence, action: 'exclude', on: true });
  await api.call('excluded/list', { count: 50 });
  await api.call('excluded/bringBack', { sentence });
  await api.call('sentence/restore', { sentence, entry: 0 });
  await api.call('documents/resume', { document: document.id });
  await api.call('documents/search', { query: 'txt' });
  const [half] = await api.call('sentence/split', { sentence: size - 1, offset: 1 });
  await api.call('sentence/join', { sentence: half.id });
  await api.call('search/precedent', { sentence, gaps, gap: 0 });
  await api.call('search/recurrences', { sentence, cuttings: [{ text: 'には', marks: '|-|' }] });
  await api.call('sentence/suggest', { sentence, gaps, decided: [], within: { start: 0, end: 300 } });
}

async function reviewing(api: Caller): Promise<void> {
  await api.call('search/find', { query: { text: 'の' } }, '(の)');
  await api.call('search/find', { query: { text: '\\d+年', mode: 'regex' } }, '(`\\d+年`)');
  await api.call('search/find', { query: { text: '天|皇', mode: 'cut' } }, '(as cut)');
  const { hits } = await api.call(
    'search/preview',
    { query: { text: '時代' }, fix: parseCutting('|時代|') },
    '(時代)',
  );
  const { entry } = await api.call('search/fix', { fixes: hits }, '(時代)');
  await api.call('entry/revert', { entry: entry! }, '(時代)');
  await api.call('entry/state', { entry: entry! });

  const query = { text: 'lemma=する', mode: 'fields', within: 'gold' } as const;
  await api.call('search/find', { query }, '(by lemma)');
  const retagging = { word: 0, fields: { lemma: '為る' } };
  const preview = await api.call('search/preview-retag', { query, retagging }, '(する)');
  const retagged = await api.call(
    'search/retag',
    { retags: preview.hits.map(({ retag }) => retag) },
    '(する)',
  );
  await api.call('entry/revert', { entry: retagged.entry! }, '(する)');

  const { findings, fieldFindings } = (await api.call('audit/findings'))!;
  await api.call('audit/intend', { ...findings[0], intended: true });
  await api.call('audit/intend-field', { ...fieldFindings[0], intended: true });

  const { version } = await api.call('guidelines/get');
  await api.call('guidelines/save', { text: '# 規則', base: version });
  for (const name of ['guidelines/versions', 'tags/standards', 'tags/use', 'tags/conjugations'] as const)
    await api.call(name);
  const base = await api.call('tags/set');
  await api.call('tags/save', { base, tags: [...base, '特殊-顔文字'] });
}

async function teamwork(api: Caller, { studio: { folder, project } }: Workload): Promise<void> {
  await withProject(project, (open) => disputeReading(open, ['A', 'B']));
  await api.call('team/add', { name: 'Y' });
  await api.call('team/rename', { name: 'Y', to: 'D' });
  await api.call('team/invite', { name: 'D' });
  await api.call('team/assign', { people: ['D'], sentences: 50, overlap: 0 });
  await api.call('packets/make', { name: 'D', folder, file: 'd' });
  await api.call('packets/merge', { path: join(folder, 'a.kanswers') });
  for (const name of ['team/list', 'team/agreement', 'packets/list'] as const) await api.call(name);
  await api.call('team/withdraw', { name: 'D' });
  await api.call('team/revoke', { name: 'D' });
  const [{ text }] = (await api.call('disputes/list')).strings;
  const { ways, cases } = await api.call('disputes/get', { text });
  await api.call('disputes/rule', { text, gaps: ways[0].gaps, cases });
  const [word] = (await api.call('disputes/words')).words;
  await api.call('disputes/rule-word', { ...word, fields: word.answers[0].fields });
}

async function models(api: Caller, { studio: { folder } }: Workload): Promise<void> {
  await api.call('train/options');
  await api.call('train/start', { from: 'scratch' }, 'from scratch');
  await api.call('runs/export', { run: 1, folder, name: 'again' });
  const { result } = await api.call('runs/import', { path: join(folder, 'again.kmodel') });
  await api.call('runs/activate', { run: result!.id });
  await api.call('runs/earlier');
  await api.call('runs/roll-back');
  await api.call('runs/delete', { run: result!.id });
  for (const name of ['models/in-use', 'runs/list', 'overview', 'evaluate/systems'] as const)
    await api.call(name);
  await api.call('overview/target', { f1: 99.5 });
  await api.call('overview/finish');
  const { id: job } = await api.call('evaluate/start', { split: 'dev' });
  await api.call('evaluate/report', { job, language: 'en', folder, name: 'report' });
}

async function corpus(api: Caller, { studio, pool, more }: Workload, timings: Timings): Promise<void> {
  const form = new FormData();
  form.set('batch', 'one');
  form.set('pool.txt', new Blob([readFileSync(pool)]));
  await api.fetch('upload', { method: 'POST', body: form });
  await api.call('corpus/choices');
  await api.call('import/preview', { paths: [pool] });
  await api.call('import/start', { paths: [more.few] }, 'of 100 more');
  const source = (await api.call('sources/list')).find(({ label }) => label.includes('few'))!.id;
  await api.call('sources/set', { source, state: 'withdrawn' });

  // What a cancelled import has written is swept away.
  const { id: job } = await studio.call('import/start', { paths: [more.many] });
  await withProject(studio.project, (project) =>
    until(() => !!project.value(`SELECT 1 FROM imports WHERE state = 'pending'`)),
  );
  await timings.time('route', 'jobs/cancel', '', () => studio.call('jobs/cancel', { job }));
  await api.timeJob(await until(async () => (await jobsOf(studio)).find(({ task }) => task === 'sweep')));

  await api.call('splits/deal', { seed: 3 });
  // The dev scores are worked out again once somebody looks.
  await api.call('runs/list');
  await api.call('splits/undo');
  await api.call('splits/leaks');
  await api.call('export/start', { format: 'knp', out: join(studio.folder, 'again') });
  await api.call('dictionary/add', { word: '切れ目' });
  await api.call('dictionary/list');
  await api.call('dictionary/export', {
    format: 'sudachi',
    withGold: true,
    folder: studio.folder,
    name: 'words',
  });
  await api.call('vocabulary/find', { top: 500 });
  await api.call('vocabulary/accept', { word: '銀閣寺', sentence: 1 });
  await api.call('vocabulary/reject', { word: '閣寺' });
  await api.call('vocabulary/decided', { words: ['銀閣寺', '閣寺'] });
  await api.call('vocabulary/frequencies', { folder: studio.folder, name: 'lemmas' });
  const glossary = { path: packagePath('test', 'dictionary', 'files', 'glossary.csv') };
  await api.call('dictionary/preview', glossary);
  await api.call('dictionary/import', glossary);
  await api.call('dictionary/remove', { word: '切れ目' });
}

/** These leave the project, so they come last. */
async function projects(api: Caller, { studio: { folder } }: Workload): Promise<void> {
  await api.call('project/check');
  await api.call('project/copy', { folder, name: 'copy' });
  await api.call('backups/make');
  const [latest] = await api.call('backups/list');
  await api.call('backups/restore', { path: latest.path });
  await api.call('backups/all');
  await api.call('backups/delete', { path: latest.path });
  const source = (await api.call('sources/list')).at(-1).id;
  await api.call('purge/preview', { source });
  await api.call('purge/start', { source });
  await api.call('notices/list');
  await api.call('notices/dismiss', { count: 1 });
  await api.call('packets/open', { path: join(folder, 'd.kpacket') });
  await api.call('packets/answer', { folder, file: 'd' });
  await api.call('projects/create', { path: 'new', standard: 'juman' });
  await api.call('projects/sample');
}

export async function timeRoutes(workload: Workload, timings: Timings): Promise<void> {
  const { studio } = workload;
  const api = new Caller(studio, timings);
  await studio.serve();
  await api.call('hello');
  await api.listen();
  await api.fetch('parked/*', { method: 'POST' });
  await api.call('preferences/set', { theme: 'dark' });
  await api.call('files/pick', { title: 'Open', kind: 'file' });
  await api.call('files/list', { path: studio.folder });
  await api.call('projects/recent');
  await api.call('projects/open', { path: studio.project });
  await api.call('project/summary');
  await api.call('jobs/list');
  for (const part of [editing, reviewing, teamwork, models, corpus, projects])
    await part(api, workload, timings);
}

export async function timeLearnerRoutes({ studio }: Workload, timings: Timings): Promise<void> {
  const { folder } = studio;
  const api = new Caller(studio, timings);
  await studio.serve(studio.project);
  await untilIdle(studio);
  await api.listen();
  await api.call('train/backends');
  await api.call('train/binding', { folder: null });
  const small = { layers: 1, width: 32, epochs: 1 };
  await api.call(
    'pretrain/start',
    { ...small, folder, name: 'again.klm' },
    'with 1 layer of 32, for 1 epoch',
  );
  // The commands that do the same work are timed at each size.
  await api.call('audit/start');
  await api.call('overview/forecast');
  await api.call('evaluate/folds', { folds: 2, from: 'scratch' }, 'in 2 folds');
  await api.call('improve/start');
  await api.call('distill/start', { folder, name: 'again' });
}
