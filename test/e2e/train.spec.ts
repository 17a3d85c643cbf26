import { expect, expectAccessible, test } from './fixture.ts';

const gold = ['猫 が 鳴く', '犬 が 走る', '鳥 は 空 を 飛ぶ', '魚 は 海 を 泳ぐ'];

test('trains by keyboard, draws the curve, and keeps the run', async ({ open, page }) => {
  await open('/train', { gold, standard: 'custom' });
  await page.getByRole('button', { name: 'Start training' }).press('Enter');
  await expect(page.getByText('Run 1 finished')).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('row', { name: /Run 1/ })).toContainText('In use');
  await page.getByLabel('Show as a table: Loss').press('Enter');
  expect(await page.getByRole('group', { name: 'Loss' }).getByRole('row').count()).toBeGreaterThan(2);
  await expectAccessible(page);
});
