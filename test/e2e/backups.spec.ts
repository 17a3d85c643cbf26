import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixture.ts';

test('a project is checked, copied and backed up, and restored from the first screen once it is ruined', async ({
  open,
  page,
  studio,
}) => {
  const button = (name) => page.getByRole('button', { name, exact: true });
  await open('/backups', { gold: ['猫 が 鳴く'] });
  await button('Check').click();
  await expect(page.getByText('The project is sound.')).toBeVisible();
  await button('Save a copy…').click();
  await page.keyboard.press('Enter');
  await expect.poll(() => existsSync(join(studio.folder, '試験-copy.kireme'))).toBe(true);
  await button('Back up now').click();
  await expect(button('Restore')).toBeVisible();
  await expectAccessible(page);

  await page.goto('about:blank');
  await studio.stop();
  writeFileSync(studio.project, 'ruined');
  await studio.serve();
  await studio.visit(page);
  await button('Restore from a backup…').click();
  await button('Restore').click();
  await expect(page.getByText(/Restored as .*試験-restored\.kireme/)).toBeVisible();
  expect((await studio.call('project/summary')).splits.train.complete).toBe(1);
});
