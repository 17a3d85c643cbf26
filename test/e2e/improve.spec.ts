import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { SENTENCES } from '../support/sentences.ts';
import { expect, expectAccessible, test } from './fixture.ts';

const lines = SENTENCES;
const [gold, raw] = [lines.slice(0, 40), lines.slice(40).map((line) => line.replaceAll(' ', ''))];

test('learns from raw text, distils the result to a file, and cancels pretraining', async ({
  open,
  page,
  studio,
}) => {
  test.slow();
  await open('/models', { gold, standard: 'custom' });
  for (const part of ['Make a tiny model', 'Add raw text', 'Train with your own settings'])
    await page.getByText(part).press('Enter');
  await page.getByRole('combobox', { name: 'Raw text' }).selectOption('with');
  await expect(page.getByText('There is no model to teach it yet')).toBeVisible();
  const improve = page.getByRole('button', { name: 'Train with these settings' });
  await improve.press('Enter');
  await expect(page.getByRole('alert')).toContainText('too few to learn from', { timeout: 60_000 });

  await page.getByLabel('More text').fill(studio.write('raw.txt', raw.join('\n')));
  await page.reload();
  await improve.press('Enter');
  await expect(page.getByText('Run 1 finished')).toBeVisible({ timeout: 90_000 });

  await page.getByRole('button', { name: 'Distil a tiny model' }).press('Enter');
  await page.getByLabel('File name').fill('小型');
  await page.getByLabel('File name').press('Enter');
  await expect(page.getByText(/Saved .*小型\.kmodel/)).toBeVisible({ timeout: 90_000 });
  expect(existsSync(join(studio.folder, '小型.kmodel'))).toBe(true);

  studio.write('試験.klm', 'earlier');
  await page.getByRole('button', { name: 'Pretrain a language model' }).press('Enter');
  await page.getByLabel('File name').press('Enter');
  await page.getByRole('button', { name: 'Replace it' }).press('Enter');
  await page.getByRole('button', { name: 'Cancel pretraining', exact: true }).press('Enter');
  await expect(page.getByText('Pretraining was cancelled')).toBeVisible();
  expect(readFileSync(join(studio.folder, '試験.klm'), 'utf8')).toBe('earlier');
  await expectAccessible(page);
});
