import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixture.ts';

test('the screen shows the lines and the coverage that the files then have', async ({
  open,
  page,
  studio,
}) => {
  await open('/export', { standard: 'juman', gold: ['猫 が 鳴いた 。'], raw: ['犬も走った。'] });
  const reading = page.getByRole('row', { name: /^Reading/ }).getByRole('cell');
  await expect(page.getByRole('group', { name: 'First lines of gold' })).toContainText('猫 * * * 0');
  await expect(reading).toHaveText(['Reading', '', '–', '–', '100%']);
  await expect(page.getByText(/nobody has confirmed are written as unknown: part of speech/)).toBeVisible();

  await page.getByRole('radio', { name: 'Cuts and fields' }).check();
  await expect(reading).toHaveText(['Reading', '', '–', '100%', '–']);
  const samples = await page.getByRole('group', { name: /^First lines/ }).allTextContents();
  expect(samples).toEqual([
    expect.stringContaining('鳴いた ないた 鳴く'),
    expect.stringContaining('kireme:not-gold'),
  ]);
  await page.getByRole('combobox', { name: 'Licence' }).selectOption('Other terms');
  await page.getByRole('textbox', { name: /^Terms/ }).fill('研究用に限ります。');
  const out = join(studio.folder, 'release');
  await page.getByRole('textbox', { name: 'Folder' }).fill(out);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(page.getByText('Wrote 2 sentences to')).toBeVisible();
  const read = (name) => readFileSync(join(out, name), 'utf8');
  const written = ['train', 'dev', 'test'].map((split) => read(`${split}.knp`)).join('');
  for (const sample of samples) expect(written).toContain(sample);
  expect(read('README.ja.md')).toContain('研究用に限ります。');
});
