// review [audit|fields|search]: how many planted errors the audit finds, and how quick search is while training runs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { readLines } from '../src/formats/bytes/lines.ts';
import type { InputOf, OutputOf, RouteName } from '../src/server/api.ts';
import type { FieldName, Split } from '../src/text/corpus.ts';
import { parseCutting } from '../src/text/cutting.ts';
import { wordsOf } from '../src/text/gaps.ts';
import { seededRandom, shuffle } from '../src/text/random.ts';
import { literal, spellPattern } from '../src/text/word-pattern.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { timeKireme, workFolder } from './measure.ts';
import { readSplit } from './support/corpora.ts';
import { trainMeanwhile, untilIdle } from './support/jobs.ts';
import { printLatencies } from './support/latency.ts';
import { ERROR_KINDS, type ErrorKind, plantErrors, plantFieldErrors } from './support/planted.ts';
import { readTagged } from './support/tagged.ts';

let projects = 0;

function newProject(standard: string, annotates = 'cuts'): string {
  const path = join(workFolder, `review-${++projects}.kireme`);
  timeKireme(['init', path, '--standard', standard, '--annotates', annotates]);
  return path;
}

function audit(corpora: string, corpus: string, standard: string, kind: ErrorKind): void {
  // The starter has seen the train splits, and not dev or test.
  const splits = standard === 'juman' ? (['dev', 'test'] as const) : (['train'] as const);
  const sentences = splits.flatMap((split) => readSplit(corpora, corpus, split)).slice(0, 3000);
  const planted = plantErrors(sentences, 100, kind, seededRandom(7));
  const file = join(workFolder, 'planted.jsonl');
  const lines = sentences.map((gold, i) =>
    JSON.stringify({ id: `s${i}`, text: gold.text, words: wordsOf(gold) }),
  );
  writeFileSync(file, lines.join('\n'));
  const project = newProject(standard);
  timeKireme(['import', project, file, '--as', 'gold']);
  const { stdout, seconds } = timeKireme(['audit', project, '--top', '200', '--json'], { keep: true });
  const findings: { id: string; offset: number }[] = JSON.parse(stdout);
  const found = findings.filter(({ id, offset }) => planted.get(+id.slice(1))?.includes(offset - 1));
  const start = standard === 'juman' ? 'from the starter' : 'no starter or dictionary';
  console.log(
    `${corpus}, ${start}, ${kind}: ${new Set(found.map(({ id }) => id)).size} of 100, ${seconds.toFixed(0)} s`,
  );
}

const PLANTED_FIELDS: FieldName[] = ['pos', 'conjugationForm', 'reading', 'lemma', 'bunsetsu'];

function auditFields(corpora: string, corpus: string, standard: string, split: Split): void {
  const sentences = readTagged(corpora, corpus, split).slice(0, 2000);
  const planted = plantFieldErrors(sentences, 100, PLANTED_FIELDS, seededRandom(7));
  const file = join(workFolder, 'planted.jsonl');
  const lines = sentences.map((gold, i) => JSON.stringify({ id: `s${i}`, ...gold }));
  writeFileSync(file, lines.join('\n'));
  const project = newProject(standard, 'all');
  timeKireme(['import', project, file, '--as', 'gold']);
  const command = ['audit', project, '--only', 'fields', '--top', '200', '--json'];
  const { stdout, seconds } = timeKireme(command, { keep: true });
  const findings: { id: string; offset: number }[] = JSON.parse(stdout);
  const found = findings.flatMap(({ id, offset }) => {
    const error = planted.get(+id.slice(1));
    return error?.start === offset ? error.field : [];
  });
  const counts = PLANTED_FIELDS.map((field) => `${field} ${found.filter((one) => one === field).length}`);
  console.log(
    `${corpus} ${split}, ${standard}: ${found.length} of 100 (${counts.join(', ')}), ${seconds.toFixed(0)} s`,
  );
}

async function timed<T>(label: string, inputs: T[], work: (input: T) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    await work(input);
    times.push(performance.now() - start);
  }
  printLatencies(label, times);
}

async function search(corpora: string): Promise<void> {
  const project = newProject('juman', 'all');
  const pool = join(corpora, 'wiki-kyoto.txt');
  timeKireme(['import', project, pool, '--format', 'raw', '--sentences', 'lines']);
  timeKireme(['import', project, join(corpora, 'kwdlc', 'knp'), '--as', 'gold']);
  const texts = [...readLines(pool)].filter((text) => text.length > 20 && !/[|\\]/.test(text));
  const random = seededRandom(1);
  const any = <T>(items: T[]) => items[Math.floor(random() * items.length)];
  const piece = (length: number) => [...any(texts)].slice(5, 5 + length).join('');
  // An address that stays the same starts no search, so no query comes twice in a row.
  const strings = (length: number) =>
    Array.from({ length: 60 }, () => piece(length)).filter((text, i, all) => text !== all[i - 1]);

  const studio = new Studio(workFolder);
  const call = <Name extends RouteName>(name: Name, input: InputOf<Name>): Promise<OutputOf<Name>> =>
    studio.call(name, input);
  await studio.serve(project);
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    await studio.visit(page, '/search');
    await page.getByRole('searchbox').waitFor();
    // Until the first answer is painted. The wait for the browser's driver counts too.
    const find = (query: Record<string, string>) => (text: string) =>
      page.evaluate(
        async (hash) => {
          performance.clearResourceTimings();
          location.hash = hash;
          while (!performance.getEntriesByName(`${location.origin}/api/search/find`).length)
            await new Promise((resolve) => window.setTimeout(resolve));
          await new Promise((resolve) =>
            window.setTimeout(() => requestAnimationFrame(() => window.setTimeout(resolve))),
          );
        },
        `#/search?${new URLSearchParams({ text, ...query })}`,
      );
    await timed('first search after opening', ['京都御所の'], find({}));
    await untilIdle(studio);
    const checkTraining = await trainMeanwhile(studio);

    for (const length of [1, 2, 4]) await timed(`string of ${length}`, strings(length), find({}));
    await timed('string of 2, sorted', strings(2), find({ order: 'left' }));
    const cuts = strings(2).map((text) => [...text].join('|'));
    await timed('segmentation, in gold', cuts, find({ mode: 'cut', within: 'gold' }));
    await timed('segmentation, as suggested', cuts, find({ mode: 'cut', within: 'suggested' }));
    const patterns = [
      '\\d+年',
      '[ァ-ヶー]{8,}',
      '(?<=第).代',
      '^京都',
      '寺$',
      '.',
      '(.)\\1',
      '藤原.{1,2}の',
      'され(た|る)',
    ];
    await timed('regular expression', [...patterns, ...patterns, ...patterns], find({ mode: 'regex' }));
    // Each lemma is as likely as any other, so most are rare, and the model must find their hits in the pool.
    const known = readTagged(corpora, 'wac', 'dev').flatMap(({ attributes }) => attributes);
    const queries = (field: FieldName, pattern = (word: object) => [word]) =>
      shuffle([...new Set(known.flatMap((word) => word[field] ?? []))], random)
        .slice(0, 60)
        .map((value) => spellPattern(pattern({ [field]: literal(value) })));
    const byFields = find({ mode: 'fields' });
    await timed('lemma', queries('lemma'), byFields);
    await timed('lemma, in gold', queries('lemma'), find({ mode: 'fields', within: 'gold' }));
    await timed('reading', queries('reading'), byFields);
    await timed('tag', queries('pos'), byFields);
    await timed(
      'noun and lemma',
      queries('lemma', (word) => [{ pos: '名詞' }, word]),
      byFields,
    );
    await page.close();

    const { hits } = await call('search/find', { query: { text: 'して', within: 'suggested' }, count: 100 });
    const items = await Promise.all(hits.map(({ sentence }) => call('sentence/get', { sentence })));
    await timed('precedent', items, ({ id, shown }) =>
      call('search/precedent', { sentence: id, gaps: shown, gap: Math.floor(random() * shown.length) }),
    );

    const words = ['江戸|時代', '平安|時代', '鎌倉|時代', '戦国|時代', '室町|時代'].map(parseCutting);
    const fixes: InputOf<'search/fix'>[] = [];
    const entries: number[] = [];
    await timed('preview of a fix on all hits', words, async (fix) =>
      fixes.push({
        fixes: (await call('search/preview', { query: { text: fix.text }, fix })).hits.slice(0, 1000),
      }),
    );
    await timed('fix of 1,000 hits', fixes, async (input) =>
      entries.push((await call('search/fix', input)).entry!),
    );
    await timed('its undo', entries, (entry) => call('entry/revert', { entry }));
    if (fixes.some((input) => input.fixes.length < 1000)) throw new Error('There were too few hits to fix.');

    const retags: InputOf<'search/retag'>[] = [];
    await timed('preview of a retagging', ['する', 'いる', 'こと'], async (lemma) => {
      const query = { text: `lemma=${lemma}`, mode: 'fields', within: 'gold' } as const;
      const { hits } = await call('search/preview-retag', {
        query,
        retagging: { word: 0, fields: { reading: 'あ' } },
      });
      retags.push({ retags: hits.slice(0, 1000).map(({ retag }) => retag) });
    });
    if (retags.some((input) => input.retags.length < 1000))
      throw new Error('There were too few hits to retag.');
    await timed('retagging of 1,000 hits', retags, (input) => call('search/retag', input));
    await checkTraining();
  } finally {
    await browser.close();
    await studio.stop();
  }
}

export async function run(corpora: string, [part]: string[]): Promise<void> {
  const wants = (name: string) => !part || part === name;
  if (wants('search')) await search(corpora);
  if (wants('audit')) {
    for (const corpus of ['knbc', 'wac', 'gsd']) audit(corpora, corpus, 'custom', 'flip');
    for (const kind of ERROR_KINDS.slice(1)) audit(corpora, 'knbc', 'custom', kind);
    audit(corpora, 'kwdlc', 'juman', 'flip');
  }
  if (wants('fields'))
    for (const standard of ['juman', 'custom']) auditFields(corpora, 'kwdlc', standard, 'test');
}
