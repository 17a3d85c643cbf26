// The lead's screens and commands: npm run bench -- CORPORA desk [screens | forecast [SENTENCES]]
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import type { Forecast } from '../src/studio/overview/forecast.ts';
import { wordsOf } from '../src/text/gaps.ts';
import { seededRandom, shuffle } from '../src/text/random.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { timeKireme, workFolder } from './measure.ts';
import { readSplit, splitPath, STARTER_CORPORA } from './support/corpora.ts';
import { printLatencies } from './support/latency.ts';

const ROUNDS = 7;
/** Each screen's path, and what must be on it. */
const SCREENS = [
  { label: 'overview, with its chart', path: '/overview', ready: 'canvas' },
  { label: 'models, with their runs', path: '/models', ready: 'tbody .badge' },
  { label: 'evaluate, with its choices', path: '/evaluate', ready: 'option[value="run:1"]' },
  { label: 'evaluate, with dev scored', path: '/evaluate', ready: 'tbody .segmented' },
];

const clickToPaint = (page: Page, path: string, ready: string) =>
  page.evaluate<number>(`new Promise((resolve) => {
    const start = performance.now();
    const check = () => document.querySelector(${JSON.stringify(ready)})
      ? setTimeout(() => resolve(performance.now() - start))
      : requestAnimationFrame(check);
    document.querySelector('nav a[href="#${path}"]').click();
    requestAnimationFrame(check);
  })`);

/** Every opening is in a page that was just loaded, so the screen's code is fetched and compiled each time. */
async function timeScreens(corpora: string): Promise<void> {
  const studio = new Studio(workFolder);
  const { project } = studio;
  studio.init();
  studio.cli('import', project, join(corpora, 'kwdlc'));
  studio.cli('import', project, join(corpora, 'wiki-kyoto.txt'));
  studio.cli('train', project, '--epochs', '1');
  studio.cli('rank', project, '--top', '1');
  for (const [name, ...args] of [['status'], ['evaluate'], ['compare', 'current', 'starter']])
    console.log(`kireme ${name}: ${timeKireme([name, project, ...args]).seconds.toFixed(2)} s`);

  await studio.serve(project);
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ locale: 'en-US' });
    for (const { label, path, ready } of SCREENS) {
      const times: number[] = [];
      for (let round = 0; round < ROUNDS; round++) {
        await page.goto('about:blank');
        await studio.visit(page, '/start');
        await page.getByRole('heading', { level: 1 }).waitFor();
        await page.waitForTimeout(700);
        times.push(await clickToPaint(page, path, ready));
      }
      printLatencies(label, times);
    }
  } finally {
    await browser.close();
    await studio.stop();
  }
}

/** Estimates from some random sentences, then adds 500 more and sees what they bring, in the mean of two seeds. */
function checkForecast(corpora: string, corpus: string, size: number): void {
  const studio = new Studio(workFolder);
  const project = join(workFolder, `${corpus}.kireme`);
  const lines = shuffle(readSplit(corpora, corpus, 'train'), seededRandom(1)).map((one) =>
    wordsOf(one).join(' '),
  );
  const add = (file: string, split: string) =>
    studio.cli('import', project, file, '--format', 'words', '--as', 'gold', '--split', split);
  const json = (command: string, ...args: string[]) =>
    JSON.parse(studio.cli(command, project, '--from', 'scratch', '--json', ...args));
  studio.cli('init', project);
  add(splitPath(corpora, corpus, 'dev'), 'dev');
  add(studio.write('first.txt', lines.slice(0, size).join('\n')), 'train');
  const { curve, next }: Forecast = json('forecast');
  add(studio.write('next.txt', lines.slice(size, size + next.sentences).join('\n')), 'train');
  const after = (json('train', '--seed', '1').dev.f1 + json('train', '--seed', '2').dev.f1) / 2;
  const [gain, low, high, real] = [next.gain, next.low, next.high, after - curve.at(-1)!.f1].map((x) =>
    x.toFixed(2),
  );
  console.log(`${corpus}, from ${size} sentences: estimated ${gain} [${low}, ${high}], came ${real}`);
}

export async function run(corpora: string, [part = 'screens', size = '600']: string[]): Promise<void> {
  if (part === 'screens') return timeScreens(corpora);
  for (const corpus of STARTER_CORPORA) checkForecast(corpora, corpus, Number(size));
}
