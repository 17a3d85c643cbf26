// review [audit|search]: how many planted errors the audit finds, and how quick search is while training runs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { readLines } from '../src/formats/bytes/lines.ts';
import type { InputOf, OutputOf, RouteName } from '../src/server/api.ts';
import { parseCutting } from '../src/text/cutting.ts';
import { wordsOf } from '../src/text/gaps.ts';
import { seededRandom } from '../src/text/random.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { timeKireme, workFolder } from './measure.ts';
import { readSplit } from './support/corpora.ts';
import { trainMeanwhile, untilIdle } from './support/jobs.ts';
import { printLatencies } from './support/latency.ts';
import { ERROR_KINDS, type ErrorKind, plantErrors } from './support/planted.ts';

let projects = 0;

function newProject(standard: string): string {
  const path = join(workFolder, `review-${++projects}.kireme`);
  timeKireme(['init', path, '--standard', standard]);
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
  const project = newProject('juman');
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
    await checkTraining();
  } finally {
    await browser.close();
    await studio.stop();
  }
}

export async function run(corpora: string, [part]: string[]): Promise<void> {
  if (part !== 'audit') await search(corpora);
  if (part === 'search') return;
  for (const corpus of ['knbc', 'wac', 'gsd']) audit(corpora, corpus, 'custom', 'flip');
  for (const kind of ERROR_KINDS.slice(1)) audit(corpora, 'knbc', 'custom', kind);
  audit(corpora, 'kwdlc', 'juman', 'flip');
}
