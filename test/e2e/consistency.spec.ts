import { openProject } from '../../src/project/open.ts';
import { madeUpLines } from '../support/lines.ts';
import { expect, expectAccessible, test } from './fixture.ts';

test('findings outlive the screen, and are accepted or marked as intended in place', async ({
  open,
  page,
  studio,
}) => {
  const gold = ['天気予報 だ', '天気 予報 を', 'あの 天気 予報', '気象 庁 へ', '気象庁 が', '気象庁 の'];
  await open('/consistency', { standard: 'custom', gold });
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Check gold' }).click();
  await expect(page.getByRole('heading', { name: '2 findings' })).toBeVisible();
  await page.reload();
  await page.getByRole('button', { name: 'Accept' }).first().press('Enter');
  await expect(page.getByRole('button', { name: 'Accept' })).toHaveCount(1);
  await expect(page.getByRole('button', { name: 'Accept' })).toBeFocused();
  expect((await studio.call('sentence/get', { sentence: 1 })).decided).toBe('-|-|');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByText('marked as intended')).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Undo' }).first().click();
  await expect(page.getByRole('button', { name: 'Accept' })).toHaveCount(1);
  await page.reload();
  await expect(page.getByRole('heading', { name: '1 finding' })).toBeVisible();
  await page.getByRole('radio', { name: 'Intended' }).check();
  await expect(page.getByRole('main').getByRole('listitem')).toContainText('気象庁へ');
});

test('a check shows its progress, and can be cancelled', async ({ open, page, studio }) => {
  await open('/consistency', { standard: 'custom', gold: madeUpLines(3000) });
  // The check cannot end while another program holds the project.
  const project = openProject(studio.project);
  project.db.exec('BEGIN IMMEDIATE');
  await page.getByRole('button', { name: 'Check gold' }).click();
  await expect(page.getByRole('main').getByRole('progressbar')).toHaveAttribute('aria-valuenow', /\d/);
  await page.getByRole('main').getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByText('Gold has not been checked yet')).toBeVisible();
  project.db.exec('ROLLBACK');
  project.close();
});

test('a word that lost its reading and tag is filled in place', async ({ open, page, studio }) => {
  await open('/consistency?part=missing', { standard: 'custom' });
  await expect(page.getByText('No word has lost its tags')).toBeVisible();
  const file = studio.write('gold.txt', '天気予報/名詞/てんきよほう\n天気/名詞/てんき\n');
  studio.cli('import', studio.project, file, '--format', 'kytea', '--as', 'gold', '--split', 'train');
  await studio.call('edit/save', {
    uid: 'correction',
    sentence: 1,
    action: 'decide',
    base: '???',
    gaps: '?|?',
  });
  await expect(page.getByRole('heading', { name: '2 words to fill' })).toBeVisible();
  await expectAccessible(page);

  await page.getByLabel('Reading').first().press('Enter');
  await expect(page.getByLabel('Reading')).toHaveCount(1);
  await expect(page.getByLabel('Reading')).toBeFocused();
  await page.keyboard.insertText('よほう');
  await page.getByLabel('Part of speech').selectOption('名詞');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByText('No word has lost its tags')).toBeVisible();
  const { attributes } = await studio.call('sentence/get', { sentence: 1 });
  expect(attributes.filter(({ start, end }) => end - start === 2)).toEqual([
    { start: 0, end: 2, reading: 'てんき', pos: '名詞' },
    { start: 2, end: 4, reading: 'よほう', pos: '名詞' },
  ]);
});
