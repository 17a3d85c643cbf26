// Commands, API routes and screens at three sizes: npm run bench -- CORPORA scale [SIZE...]
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import { ROUTES } from '../src/server/api.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { workFolder } from './measure.ts';
import { splitPath } from './support/corpora.ts';

/** Milliseconds, by what was timed, in the order of the sizes. */
const table = new Map<string, number[]>();

async function time<T>(label: string, work: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  const result = await work();
  table.set(label, [...(table.get(label) ?? []), performance.now() - start]);
  return result;
}

const linesOf = (path: string, count: number) =>
  readFileSync(path, 'utf8').split('\n').filter(Boolean).slice(0, count);

/** Half of the sentences are gold, up to all of KWDLC's train split, and the rest a raw pool. */
async function timeCommands(studio: Studio, corpora: string, size: number): Promise<void> {
  const { project } = studio;
  const gold = linesOf(splitPath(corpora, 'kwdlc', 'train'), size / 2);
  const [words, pool] = [gold, linesOf(join(corpora, 'wiki-kyoto.txt'), size - gold.length)].map((lines, i) =>
    studio.write(`${i}.txt`, lines.join('\n')),
  );
  const commands: Record<string, string[]> = {
    init: [],
    'import|gold': [words],
    'import|pool': [pool, '--sentences', 'lines'],
    train: ['--from', 'scratch'],
    rank: [],
    'rank|again': [],
    status: [],
    runs: [],
    evaluate: [],
    compare: ['current', 'starter'],
    search: ['京都'],
    leaks: [],
    agreement: [],
    deal: ['--seed', '2'],
    undo: [],
    'export|gold': ['--format', 'knp', '--out', 'gold'],
    'export|filled': ['--format', 'knp', '--fill', 'model', '--out', 'filled'],
    check: [],
    backup: [],
  };
  for (const [label, args] of Object.entries(commands)) {
    await time(`kireme ${label.replace('|', ', ')}`, () => studio.cli(label.split('|')[0], project, ...args));
  }
}

async function untilIdle(studio: Studio): Promise<void> {
  while (
    (await studio.call('jobs/list')).some(
      ({ state }: { state: string }) => state === 'queued' || state === 'running',
    )
  )
    await sleep(20);
}

/** Each route's first call, which is its slowest. A job is timed to its end. */
async function timeRoutes(studio: Studio, size: number): Promise<void> {
  const { folder } = studio;
  const call = async (name: string, input: object = {}) => {
    await untilIdle(studio);
    return time(`api ${name}`, async () => {
      let output = await studio.call(name, input);
      while (output?.task && ['queued', 'running'].includes(output.state)) {
        await sleep(20);
        output = (await studio.call('jobs/list')).find(({ id }: { id: number }) => id === output.id);
      }
      if (output?.failure) throw new Error(output.failure.text.en);
      return output;
    });
  };
  const [item] = await call('queue/next', { mode: 'sentence', count: 20 });
  const { id: sentence, shown: gaps } = item;
  const place = (name: string) => ({ folder, name });
  const calls: Record<string, object> = {
    'edit/save': { uid: randomUUID(), sentence, action: 'confirm', base: item.own, gaps },
    'edit/undo': {},
    'edit/redo': {},
    'sentence/get': { sentence },
    'sentence/history': { sentence },
    'documents/resume': { document: item.document.id },
    'documents/search': { query: 'txt' },
    'search/find': { query: { text: 'の' } },
    'search/preview': { query: { text: '京都' }, fix: { text: '京都', marks: '?-?' } },
    'search/precedent': { sentence, gaps, gap: 0 },
    'tags/suggest': { sentence, gaps },
    'search/fix': { fixes: [{ sentence, from: 0, decided: gaps[0], fixed: gaps[0] === '|' ? '-' : '|' }] },
    'sentence/split': { sentence: size - 1, offset: 1 },
    'sentence/join': { sentence: size - 3 },
    'dictionary/add': { word: '切れ目' },
    'dictionary/remove': { word: '切れ目' },
    'guidelines/save': { text: '# 規則', base: 0 },
    'team/add': { name: 'A' },
    'team/invite': { name: 'A' },
    'team/assign': { people: ['A'], sentences: 100, overlap: 0 },
    'packets/make': { ...place('A'), file: 'a.kpacket' },
    'team/withdraw': { name: 'A' },
    'team/revoke': { name: 'A' },
    'runs/export': { ...place('a.kmodel'), run: 1 },
    'runs/import': { path: join(folder, 'a.kmodel') },
    'evaluate/start': { split: 'dev' },
    'import/preview': { paths: [join(folder, '1.txt')] },
    'export/start': { format: 'knp' },
    'splits/deal': { seed: 3, dryRun: true },
    'project/copy': place('copy.kireme'),
    'sources/set': { source: 1, state: 'withdrawn', force: true },
  };
  const withoutInput = Object.entries(ROUTES).filter(
    ([name, { input }]) => input.safeParse({}).success && !(name in calls),
  );
  for (const [name] of withoutInput)
    if (!/^projects\/|start$|forecast|roll-back|splits\/undo/.test(name)) await call(name);
  for (const [name, input] of Object.entries(calls)) await call(name, input);
  await studio.call('sources/set', { source: 1, state: 'published' });
}

/** From the click until the screen's heading is up and its calls are answered. */
async function timeScreens(studio: Studio): Promise<void> {
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ locale: 'en-US' });
    for (const [label, args, ready] of [
      ['start to the first screen', [], 'button.primary'],
      ['start to the first sentence', [studio.project], '[data-testid=board]'],
    ] as const) {
      await page.goto('about:blank');
      await studio.stop();
      await time(label, async () => {
        await studio.serve(...args);
        await studio.visit(page);
        await page.locator(ready).first().waitFor();
      });
    }
    let pending = 0;
    page.on('request', () => pending++);
    for (const event of ['requestfinished', 'requestfailed'] as const)
      page.on(event as 'requestfinished', () => (pending = Math.max(0, pending - 1)));
    for (const link of await page.locator('nav a').all()) {
      await untilIdle(studio);
      await sleep(300);
      const path = (await link.getAttribute('href'))!.slice(1);
      await time(`screen ${path}`, async () => {
        await link.dispatchEvent('click');
        await page.waitForFunction(
          (hash) => location.hash.startsWith(hash) && document.querySelector('h1'),
          `#${path}`,
        );
        do await sleep(5);
        while (pending);
      });
    }
  } finally {
    await browser.close();
  }
}

export async function run(corpora: string, args: string[]) {
  const sizes = args.length ? args.map(Number) : [1000, 40_000, 424_287];
  for (const size of sizes) {
    const studio = new Studio(join(workFolder, `${size}`));
    mkdirSync(studio.folder);
    await timeCommands(studio, corpora, size);
    await studio.serve(studio.project);
    try {
      await timeRoutes(studio, size);
      await untilIdle(studio);
      await timeScreens(studio);
    } finally {
      await studio.stop();
    }
  }
  const row = (label: string, cells: number[]) =>
    label.padEnd(32) + cells.map((cell) => cell.toFixed(0).padStart(9)).join('');
  console.log(row('milliseconds, by sentences', sizes));
  for (const [label, times] of [...table].sort((a, b) => b[1].at(-1)! - a[1].at(-1)!))
    console.log(row(label, times));
  console.log(
    `Not timed here: ${Object.keys(ROUTES)
      .filter((name) => !table.has(`api ${name}`))
      .join(', ')}`,
  );
}
