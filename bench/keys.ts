// The keys that it takes to correct KWDLC's sentences to gold in the real editor, with every field and both units.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import type { Split, TaggedSentence } from '../src/text/corpus.ts';
import { finderOf, pickFields } from '../src/text/open-fields.ts';
import { GROUP_NAMES } from '../src/text/standard-fields.ts';
import { launchOptions } from '../test/e2e/browser.ts';
import { Studio } from '../test/e2e/studio.ts';
import { Corrector, FIELDS } from './keys/corrector.ts';
import { workFolder } from './measure.ts';
import { readTagged } from './support/tagged.ts';

const SHOTS = 3;

/** What was stored must be the corpus's own, or the keys count for nothing. */
async function check(studio: Studio, sentence: number, { text, gaps, attributes }: TaggedSentence) {
  const stored = await studio.call('sentence/get', { sentence });
  const storedAt = finderOf(stored.attributes);
  const spell = (word?: object) => JSON.stringify(pickFields(word, FIELDS));
  const wrong = attributes.find((word) => spell(storedAt(word)) !== spell(word));
  if (stored.gold !== gaps) throw new Error(`The cuts of ${text} were not saved as the corpus has them.`);
  if (wrong) throw new Error(`In ${text}, ${spell(wrong)} was saved as ${spell(storedAt(wrong))}.`);
}

async function shoot(studio: Studio, page: Page, folder: string, name: number): Promise<void> {
  for (const language of ['ja', 'en']) {
    for (const theme of ['dark', 'light']) {
      await studio.call('preferences/set', { language, theme });
      await page.locator(`html[lang=${language}][data-theme=${theme}]`).waitFor();
      await page.screenshot({ path: join(folder, `${name}-${language}-${theme}.png`) });
    }
  }
}

/** The arguments are how many sentences, of which split, and a folder for screenshots. */
export async function run(corpora: string, [count = '300', split = 'test', shots]: string[]): Promise<void> {
  const all = readTagged(corpora, 'kwdlc', split as Split);
  const sample = Array.from({ length: +count }, (_, i) => all[Math.floor((i * all.length) / +count)]);
  const studio = new Studio(workFolder);
  studio.init({ raw: sample.map(({ text }) => text), annotates: GROUP_NAMES });
  if (shots) mkdirSync(shots, { recursive: true });

  const browser = await chromium.launch(launchOptions);
  try {
    await studio.serve(studio.project);
    // The starter suggests throughout, so that the count does not depend on when an update ends.
    await studio.call('project/set', { key: 'learnAsYouGo', value: false });
    const page = await browser.newPage({ viewport: { width: 1366, height: 650 }, locale: 'en-US' });
    await studio.visit(page, '/annotate?mode=document&document=1');
    const corrector = new Corrector(page);
    let flawless = 0;
    for (const [i, gold] of sample.entries()) {
      await corrector.awaitSentence(gold.text);
      if (shots && i % Math.ceil(sample.length / SHOTS) === 1) await shoot(studio, page, shots, i);
      const { alternatives } = await studio.call('sentence/get', { sentence: i + 1 });
      flawless += +!(await corrector.correct(gold, alternatives));
    }
    await page.getByTestId('saving').filter({ hasText: 'Saved' }).waitFor();
    for (const [i, gold] of sample.entries()) await check(studio, i + 1, gold);

    const each = (keys: number) => (keys / sample.length).toFixed(2).padStart(6);
    const words = sample.reduce((sum, { attributes }) => sum + attributes.length, 0);
    console.log(`${sample.length} sentences of ${split}, ${words} words; ${flawless} needed no correction.`);
    for (const [purpose, keys] of corrector.keys) console.log(`${each(keys)}  ${purpose}`);
    console.log(`${each([...corrector.keys.values()].reduce((sum, keys) => sum + keys))}  keys a sentence`);
  } finally {
    await browser.close();
    await studio.stop();
  }
}
