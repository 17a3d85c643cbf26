import { chromium, type Page } from '@playwright/test';
import { launchOptions } from '../../test/e2e/browser.ts';
import { untilIdle } from '../support/jobs.ts';
import { screenPaths } from './inventory.ts';
import type { Timings } from './timings.ts';
import type { Workload } from './workload.ts';

const SENTENCE = '[data-testid=board]';
/** Where a screen is not done once its calls are answered: what it shows then. */
const CONTENT: Partial<Record<string, string>> = { '/annotate': SENTENCE, '/evaluate': 'tbody .segmented' };
const ADDRESSES: Partial<Record<string, string>> = { '/search': '/search?text=京都' };

/** Runs in the page. It times from a change of address to the first frame with the screen and all of its answers. */
const PROBE = `
  const plainFetch = fetch;
  let pending = 0;
  window.fetch = (...args) => {
    pending++;
    const answer = plainFetch(...args);
    answer.then((response) => response.clone().blob()).finally(() => pending--);
    return answer;
  };
  window.timeScreen = async (address, content) => {
    // The calls of the screen before are not this one's.
    while (pending) await new Promise(requestAnimationFrame);
    const [start, title] = [performance.now(), document.title];
    location.hash = address;
    const isDone = () => document.title !== title && !pending && document.querySelector(content);
    for (let done = false; !done; ) {
      done = await new Promise((resolve) => requestAnimationFrame(() => resolve(isDone())));
      if (performance.now() - start > 60000) throw new Error(address + ' never showed ' + content);
    }
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  };
`;

/** From launching the server, with the browser already running. */
async function timeStart({ studio }: Workload, page: Page, args: string[], ready: string): Promise<number> {
  await page.goto('about:blank');
  await studio.stop();
  const start = performance.now();
  await studio.serve(...args);
  await studio.visit(page);
  await page.waitForFunction((selector) => document.querySelector(selector), ready);
  return performance.now() - start;
}

export async function timeScreens(workload: Workload, timings: Timings): Promise<void> {
  const { studio } = workload;
  const browser = await chromium.launch(launchOptions);
  try {
    const page = await browser.newPage({ locale: 'en-US' });
    await page.addInitScript(PROBE);
    timings.add('screen', '/start', 'from launch', await timeStart(workload, page, [], 'button.primary'));
    timings.add(
      'screen',
      '/annotate',
      'from launch',
      await timeStart(workload, page, [studio.project], SENTENCE),
    );
    // The editor is showing, so it comes last.
    const paths = (await screenPaths()).sort((a, b) => +(a === '/annotate') - +(b === '/annotate'));
    for (const path of paths) {
      await untilIdle(studio);
      await page.waitForTimeout(200);
      const args = [ADDRESSES[path] ?? path, CONTENT[path] ?? 'h1'];
      timings.add('screen', path, '', await page.evaluate(`timeScreen(...${JSON.stringify(args)})`));
    }
  } finally {
    await browser.close();
    await studio.stop();
  }
}
