// From the last answer to new suggestions in the editor, in Chromium: npm run bench -- CORPORA update [ROUNDS] [POOL]
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { workFolder } from './measure.ts';
import { untilIdle } from './support/jobs.ts';
import { printLatencies } from './support/latency.ts';

const ANSWERS_PER_UPDATE = 20;

/**
 * Runs in the page. It times from the last Enter to the first frame after the editor has the batch that it asked for
 * on hearing of a new model. The next sentence on screen is from that batch.
 */
const PROBE = `
  let [answered, run, isNew] = [0, undefined, false];
  window.timings = [];
  addEventListener('keydown', ({ key, timeStamp }) => key === 'Enter' && (answered = timeStamp), true);
  window.EventSource = class extends EventSource {
    constructor(...args) {
      super(...args);
      this.addEventListener('message', ({ data }) => {
        const event = JSON.parse(data);
        if (event.type === 'model' && event.run !== run) [run, isNew] = [event.run, answered > 0];
      });
    }
  };
  const plainFetch = fetch;
  window.fetch = async (url, options) => {
    const counts = isNew && url === '/api/queue/next';
    if (counts) isNew = false;
    const response = await plainFetch(url, options);
    if (counts) response.clone().json().then(() => requestAnimationFrame(() => timings.push(performance.now() - answered)));
    return response;
  };
`;

export async function run(corpora: string, [rounds = '7', pool = 'Infinity']: string[]): Promise<void> {
  const studio = new Studio(workFolder);
  const { project } = studio;
  const raw = readFileSync(join(corpora, 'wiki-kyoto.txt'), 'utf8').split('\n').slice(0, Number(pool));
  studio.init({ raw });
  studio.cli('import', project, join(corpora, 'kwdlc'));
  studio.cli('train', project, '--epochs', '1');
  studio.cli('rank', project, '--top', '1');

  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ locale: 'en-US' });
    await page.addInitScript(PROBE);
    await studio.serve(project);
    await studio.visit(page, '/annotate');
    await page.getByTestId('board').waitFor();
    for (let round = 1; round <= Number(rounds); round++) {
      for (let answer = 1; answer <= ANSWERS_PER_UPDATE; answer++) {
        // A person takes a minute over the answers, which is time enough for the last ranking and for getting ready.
        if (answer === ANSWERS_PER_UPDATE) await untilIdle(studio);
        await page.waitForTimeout(round === 1 ? 1000 : 150);
        await page.keyboard.press('Enter');
      }
      await page.waitForFunction(
        (count) => (window as unknown as { timings: [] }).timings.length >= count,
        round,
      );
    }
    const timings = await page.evaluate<number[]>('timings');
    printLatencies('last answer to new suggestions', timings);
    console.log(`in turn: ${timings.map((ms) => ms.toFixed(0)).join(', ')} ms`);
  } finally {
    await browser.close();
    await studio.stop();
  }
  console.log(`project file: ${(statSync(project).size / 1e6).toFixed(0)} MB`);
}
