import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, test } from './fixture.ts';

const buttonOn = (scope) => (name) => scope.getByRole('button', { name, exact: true });

test('a project is checked, copied and backed up, and restored from the first screen once it is ruined', async ({
  open,
  page,
  studio,
}) => {
  const button = buttonOn(page);
  await open('/backups', { gold: ['猫 が 鳴く'] });
  await button('Check').click();
  await expect(page.getByText('The project is sound.')).toBeVisible();
  await button('Save a copy…').click();
  await page.keyboard.press('Enter');
  await expect(page.getByText(/Saved .*試験-copy\.kireme/)).toBeVisible();

  await button('Save a copy…').click();
  await button('Save').click();
  await expect(button('Replace it')).toBeVisible();
  await page.getByLabel('File name').fill('a/b');
  await expect(button('Replace it')).toBeHidden();
  await button('Save').click();
  await expect(page.getByText('A file name cannot hold')).toBeVisible();
  await page.getByLabel('File name').fill('試験-copy');
  await button('Save').click();
  await button('Replace it').click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await button('Back up now').click();
  await expect(page.getByRole('row', { name: /By hand 1 sentence, 0 annotated/ })).toBeVisible();
  await expectAccessible(page);

  await page.goto('about:blank');
  await studio.stop();
  writeFileSync(studio.project, 'ruined');
  await studio.serve();
  await studio.visit(page);
  await button('Restore from a backup…').click();
  await button('Restore').dblclick();
  await expect(page.getByText(/Restored as .*試験-restored\.kireme/)).toBeVisible();
  expect((await studio.call('project/summary')).splits.train.complete).toBe(1);
  expect(readdirSync(studio.folder).filter((name) => /restored.*\.kireme$/.test(name))).toHaveLength(1);
  await studio.visit(page, '/backups');
  await expect(page.getByText('There are no backups yet.')).toBeVisible();
});

test('the screen says where a renamed project is, and its backups follow it', async ({
  open,
  page,
  studio,
}) => {
  test.skip(process.platform === 'win32', 'Windows does not let an open file be renamed.');
  const button = buttonOn(page);
  await open('/backups', { gold: ['猫 が 鳴く'] });
  await button('Back up now').click();
  await expect(button('Restore')).toBeVisible();
  renameSync(studio.project, join(studio.folder, '改名.kireme'));
  const notice = page.getByText(/was moved to .*改名\.kireme/);
  await expect(notice).toBeVisible();
  await page.reload();
  await expect(notice).toBeVisible();
  await expect(button('Restore')).toBeVisible();
  await button('Got it').click();
  await expect(notice).toBeHidden();
  await button('Delete').click();
  await buttonOn(page.getByRole('dialog'))('Delete').click();
  await expect(page.getByText('There are no backups yet.')).toBeVisible();
});

test("export's question belongs to its folder, and its report follows the project", async ({
  open,
  page,
  studio,
}) => {
  const button = buttonOn(page);
  await open('/export', { gold: ['猫 が 鳴く'] });
  for (const out of ['X', 'Y']) studio.cli('export', studio.project, '--format', 'words', '--out', out);
  await page.getByLabel('Folder').fill('X');
  await button('Export').click();
  await expect(button('Replace it')).toBeVisible();
  await page.getByLabel('Folder').fill('Y');
  await expect(button('Replace it')).toBeHidden();
  await button('Export').click();
  await button('Replace it').click();
  await expect(page.getByText(`Wrote 1 sentence to ${join(studio.folder, 'Y')}`)).toBeVisible();
  expect(existsSync(join(studio.folder, 'X', 'train.txt'))).toBe(true);

  studio.cli('import', studio.project, studio.write('more.txt', '犬も鳴く。'));
  await expect(page.getByText('1 unfinished sentence is left out.')).toBeVisible();
  await page.reload();
  await expect(page.getByLabel('Folder')).toHaveValue('Y');
});

test('an import is purged with its backups', async ({ open, page, studio }) => {
  const button = buttonOn(page);
  await open('/import', { raw: ['鼈甲堂を買収する。'], gold: ['猫 が 鳴く'] });
  studio.cli('backup', studio.project);
  await buttonOn(page.getByRole('row', { name: /raw\.txt/ }))('Purge…').click();
  await page.getByLabel('Also delete the backup that holds it').check();
  await expectAccessible(page);
  await button('Purge').dblclick();
  await expect(page.getByText('The import is purged. Sentences deleted: 1.')).toBeVisible();
  await expect(page.getByRole('row', { name: /raw\.txt/ })).toBeHidden();
  await expect(page.getByRole('row', { name: /gold\.txt/ })).toBeVisible();
  expect(JSON.parse(studio.cli('restore', studio.project, '--json'))).toMatchObject([
    { holds: { sentences: 1 } },
  ]);
});
