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
