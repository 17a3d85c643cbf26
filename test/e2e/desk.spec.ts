import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gapsOf } from '../../src/text/gaps.ts';
import { madeUpLines } from '../support/lines.ts';
import { expect, expectAccessible, test } from './fixture.ts';
import { go } from './pages/navigation.ts';

const LINES = madeUpLines(60);
const SLOW = { timeout: 60_000 };

test('an empty project says what to do on each screen', async ({ open, page }) => {
  await open('/overview', { standard: 'custom' });
  for (const [text, screen, tab] of [
    ['no text yet', 'Overview'],
    ['nothing to learn from', 'Models'],
    ['nothing to score on in dev', 'Models', 'Evaluate'],
  ]) {
    await go(page, screen, tab);
    await expect(page.getByText(text)).toBeVisible();
    await expectAccessible(page);
  }
});

test('the overview follows the work, keeps its switches, and leads to a flag', async ({
  open,
  page,
  studio,
}) => {
  await open('/overview', { raw: LINES.map((line) => line.replaceAll(' ', '')) });
  await expect(page.getByText('too little gold to estimate')).toBeVisible();
  await page.getByLabel('Update the model in the background').press('Space');
  await expect.poll(async () => (await studio.call('project/summary')).learnAsYouGo).toBe(false);

  const edits = LINES.slice(0, 30).map((line, i) => {
    const gaps = gapsOf(line.split(' '));
    const effort = { asked: gaps.length, corrected: 1 };
    return { sentence: i + 1, action: 'confirm', base: '?'.repeat(gaps.length), gaps, effort };
  });
  for (const edit of [...edits, { sentence: 45, action: 'flag', note: '<b>要確認</b>' }])
    await studio.call('edit/save', { uid: randomUUID(), ...edit });
  await expect(
    page
      .getByRole('row', { name: /^raw\.txt/ })
      .getByRole('cell')
      .nth(2),
  ).toHaveText('30');
  await expect(page.getByRole('figure', { name: 'Corrections per 100 gaps' })).toBeVisible();
  const flag = page.getByRole('link', { name: '<b>要確認</b>' });
  await expect(flag).toBeVisible();
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
  await flag.press('Enter');
  await expect(page).toHaveURL(/annotate\?sentence=45/);
});

test('compares with an analyser, saves the report, and goes from an error to the editor and back', async ({
  page,
  studio,
}) => {
  studio.init({ gold: LINES.slice(30) });
  const add = (name, lines, ...flags) =>
    studio.cli('import', studio.project, studio.write(name, lines.join('\n')), '--format', 'words', ...flags);
  add('dev.txt', LINES.slice(0, 30), '--split', 'dev');
  add(
    'other.txt',
    LINES.slice(0, 30).map((line) => line.replace(' 。', '。')),
    '--as',
    'suggestion',
  );
  await studio.serve(studio.project);
  await studio.visit(page, '/evaluate');
  await expect(page.getByText('too few for a reliable score')).toBeVisible(SLOW);
  await page.getByRole('combobox', { name: /^Model/ }).selectOption({ label: 'other.txt' });
  await page.getByLabel(/^Compare with/).selectOption({ label: 'Starter' });
  await expect(page.getByText('Starter is better than other.txt')).toBeVisible(SLOW);
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }

  await page.getByRole('button', { name: 'Save a report' }).click();
  await page.getByLabel('File name').press('Enter');
  await expect(page.getByText(/^Saved /)).toBeVisible();
  const report = await page.context().newPage();
  await report.goto(pathToFileURL(join(studio.folder, '試験-dev.html')).href);
  await expect(report.getByText('Starter is better than other.txt')).toBeVisible();
  await expectAccessible(report);

  await page.getByLabel('By character types').check();
  await page
    .getByRole('row', { name: /30 hiragana \+ punctuation Missed cut/ })
    .getByRole('link')
    .click();
  await expect(page).toHaveURL(new RegExp(`sentence=31&offset=${LINES[0].replaceAll(' ', '').length - 1}`));
  await page.goBack();
  await expect(page.getByText('Starter is better than other.txt')).toBeVisible(SLOW);
});

test('cross-validates a corpus that has no dev or test', async ({ open, page, studio }) => {
  await open('/evaluate', { gold: LINES, standard: 'custom' });
  await page.getByRole('button', { name: 'Cross-validation' }).click();
  await page.getByLabel('Folds').fill('2');
  await page.getByLabel('Folds').press('Enter');
  await expect(page.getByText(/F1 by fold: [\d.]+ · [\d.]+$/)).toBeVisible(SLOW);
  await expect(page.getByText('cut into blocks')).toBeVisible();
  const outdated = page.getByText('The project has changed since');
  await expect(outdated).toHaveCount(0);
  await studio.call('splits/deal', { seed: 2 });
  await expect(outdated).toBeVisible();
  await expectAccessible(page);
});
