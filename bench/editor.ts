// The editor's latencies in Chromium, with all of wiki-kyoto in the project and a model training.
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { GROUP_NAMES } from '../src/text/standard-fields.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { workFolder } from './measure.ts';
import { splitPath } from './support/corpora.ts';
import { trainMeanwhile } from './support/jobs.ts';
import { printLatencies } from './support/latency.ts';

const OPENINGS = 10;
/** A quick annotator's pace. */
const KEY_EVERY_MS = 120;
const KEYS = {
  cuts: ['j', 'Space', 'ArrowRight', '1'],
  fields: ['j', 'Space', 'l', '1', '.', 'p', 'Escape'],
};

/**
 * Runs in the page. It times each key from the browser's receiving it to the end of the first frame drawn with its
 * effect: for an Enter that confirms, the first that holds another sentence. One that shows more fields is any key.
 */
const PROBE = `
  window.timings = [];
  addEventListener('keydown', ({ key, timeStamp }) => {
    const text = () => document.querySelector('[data-testid=words]')?.textContent;
    if (document.querySelector('[data-toolbar]')?.textContent.includes('Show the rest')) key = 'other';
    const before = text();
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => timings.push({ key, ms: performance.now() - timeStamp });
    const check = () =>
      key === 'Enter' && (!text() || text() === before) ? requestAnimationFrame(check) : afterFrame.port2.postMessage(0);
    requestAnimationFrame(check);
  }, true);
`;

async function timeKeys(page: Page, count: number, keys: string[]): Promise<{ key: string; ms: number }[]> {
  let pressed = 0;
  async function press(key: string): Promise<void> {
    await page.keyboard.press(key);
    await page.waitForTimeout(KEY_EVERY_MS);
    pressed++;
  }
  await page.evaluate('timings.length = 0');
  for (let i = 0; i < count; i++) {
    for (const key of keys) await press(key);
    await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
    while (await page.getByRole('button', { name: 'Show the rest' }).isVisible()) await press('Enter');
    await press('Enter');
  }
  await page.waitForFunction(
    (total) => (window as unknown as { timings: [] }).timings.length >= total,
    pressed,
  );
  return page.evaluate('timings');
}

/** From Enter on a recent project to its first sentence, in a server that has just started. */
async function timeOpening(studio: Studio, page: Page): Promise<number> {
  await studio.serve();
  await studio.visit(page);
  await page.getByRole('button', { name: /\.kireme/ }).press('Enter');
  await page.getByTestId('board').waitFor();
  await page.waitForTimeout(200);
  const [{ ms }] = await page.evaluate<{ ms: number }[]>('timings');
  await page.goto('about:blank');
  await studio.stop();
  return ms;
}

/** The arguments are how many sentences to confirm, and `fields` to annotate every field. */
export async function run(corpora: string, [sentences = '100', fields]: string[]): Promise<void> {
  const studio = new Studio(workFolder);
  const { project } = studio;
  studio.init({ annotates: fields ? GROUP_NAMES : [] });
  studio.cli(
    'import',
    project,
    splitPath(corpora, 'kwdlc', 'train'),
    '--format',
    'words',
    '--split',
    'train',
  );
  studio.cli('import', project, join(corpora, 'wiki-kyoto.txt'), '--format', 'raw', '--sentences', 'lines');
  studio.cli('rank', project, '--top', '1');

  const browser = await chromium.launch(launchOptions);
  let trainer;
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: 'en-US' });
    await page.addInitScript(PROBE);
    await studio.serve(project);
    await studio.visit(page, '/annotate');
    await page.getByTestId('board').waitFor();
    const checkTraining = await trainMeanwhile(studio);
    const timings = await timeKeys(page, Number(sentences), fields ? KEYS.fields : KEYS.cuts);
    await checkTraining();
    printLatencies(
      'key to paint',
      timings.flatMap(({ key, ms }) => (key === 'Enter' ? [] : ms)),
    );
    printLatencies(
      'confirm to next sentence',
      timings.flatMap(({ key, ms }) => (key === 'Enter' ? ms : [])),
    );
    await page.goto('about:blank');
    await studio.stop();

    // A studio's own training ends with it, so this one runs from the command line.
    trainer = studio.spawn('train', project, '--from', 'scratch', '--epochs', '10000');
    const openings: number[] = [];
    while (openings.length < OPENINGS) openings.push(await timeOpening(studio, page));
    if (trainer.exitCode !== null) throw new Error('Training ended before the measurement did.');
    printLatencies('opening the project', openings);
  } finally {
    trainer?.kill();
    await browser.close();
    await studio.stop();
  }
}
