// npm run bench -- CORPORA team [SECONDS]. KWDLC is the gold, and wiki-kyoto the pool.
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { openProject } from '../src/project/open.ts';
import type { Project } from '../src/project/project.ts';
import { putSetting } from '../src/project/settings.ts';
import { addPerson, invite } from '../src/studio/people.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { confirmTogether, discrepancies } from '../test/team/crowd.ts';
import { workFolder } from './measure.ts';
import { answerCarelessly } from './support/annotators.ts';
import { trainMeanwhile } from './support/jobs.ts';
import { percentile } from './support/latency.ts';

const CLIENTS = 20;
/** What shows that each screen has its data. */
const SCREENS = { team: 'td strong', adjudicate: 'td mark', packets: 'select' };

function describe(milliseconds: number[]): string {
  const at = (share: number) => `${percentile(milliseconds, share).toFixed(0)} ms`;
  const quick = (100 * milliseconds.filter((time) => time <= 100).length) / milliseconds.length;
  return `${milliseconds.length} calls, median ${at(0.5)}, 95% ${at(0.95)}, 99% ${at(0.99)}, slowest ${at(1)}; ${quick.toFixed(1)}% within 100 ms`;
}

/** Everyone confirms without pause while a model trains: first what is assigned, then from the pool. */
async function crowd(studio: Studio, project: Project, names: string[], seconds: number): Promise<void> {
  const tokens = names.map((name) => invite(project, name, null).token);
  studio.cli('team', 'assign', studio.project, ...names, '--sentences', '2000', '--overlap', '0');
  await studio.serve(studio.project, '--port', '0');
  const checkTraining = await trainMeanwhile(studio);

  const until = performance.now() + 1000 * seconds;
  const { acknowledged, milliseconds } = await confirmTogether(
    studio.origin,
    tokens,
    () => performance.now() < until,
  );
  await checkTraining();
  // What was acknowledged must be on disk however the server ends.
  await studio.stop('SIGKILL');
  const { lost, doubled, doneTwice } = discrepancies(project, acknowledged);

  console.log(`${names.length} clients for ${seconds} s, while a model trained`);
  console.log(
    `${acknowledged.length} edits acknowledged: ${lost} lost, ${doubled} doubled, ${doneTwice} sentences done twice`,
  );
  for (const [name, times] of Object.entries(milliseconds))
    console.log(`${name.padEnd(11)} ${describe(times)}`);
  console.log(`${'all'.padEnd(11)} ${describe(Object.values(milliseconds).flat())}`);
  if (lost || doubled || doneTwice) process.exitCode = 1;
}

/** Three scripted people each answer 1,000 blind sentences. */
async function screens(studio: Studio, project: Project, names: string[]): Promise<void> {
  putSetting(project, 'learnAsYouGo', false);
  studio.cli(
    'team',
    'assign',
    studio.project,
    ...names,
    '--sentences',
    '1200',
    '--overlap',
    '100',
    '--everyone',
    '--random',
  );
  await answerCarelessly(project, names, 1000);
  await studio.serve(studio.project, '--port', '0');
  console.log(`${(await studio.call('disputes/list')).cases} disputed cases`);
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  await studio.visit(page, '/splits');
  await page.waitForSelector('table');
  for (const [screen, selector] of Object.entries(SCREENS)) {
    const time = await page.evaluate<number>(`(async () => {
      const [start, old] = [performance.now(), document.querySelector('.page')];
      location.hash = '#/${screen}';
      while (old.isConnected || !document.querySelector('${selector}')) await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now() - start;
    })()`);
    console.log(`first opening of ${screen}: ${time.toFixed(0)} ms`);
  }
  await browser.close();
}

export async function run(corpora: string, args: string[]): Promise<void> {
  const studio = new Studio(workFolder);
  studio.init();
  studio.cli('import', studio.project, join(corpora, 'kwdlc'));
  studio.cli('import', studio.project, join(corpora, 'wiki-kyoto.txt'), '--format', 'raw');
  const project = openProject(studio.project);
  try {
    const names = Array.from({ length: CLIENTS }, (_, i) => addPerson(project, `client ${i + 1}`).name);
    await crowd(studio, project, names, Number(args[0] ?? 60));
    await screens(studio, project, names.slice(0, 3));
  } finally {
    await studio.stop();
    project.close();
  }
}
