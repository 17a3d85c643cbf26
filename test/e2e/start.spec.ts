import { madeUpLines } from '../support/lines.ts';
import { expect, expectAccessible, test } from './fixture.ts';

test('a new project takes the standard that was chosen by example, and is listed as recent', async ({
  studio,
  page,
}) => {
  await studio.serve();
  await studio.visit(page);
  await page.getByLabel('Name').fill('カルテ 2');
  await page.getByRole('radio', { name: /UniDic/ }).check();
  await expectAccessible(page);
  expect(page.url()).not.toContain('token');
  await page.getByRole('button', { name: 'Create project' }).click();
  await expect(page.getByRole('heading', { name: 'Import', level: 1 })).toBeVisible();

  await page.getByRole('link', { name: /カルテ 2/ }).click();
  expect(await studio.call('project/summary')).toMatchObject({ name: 'カルテ 2', standard: 'unidic' });
  await expect(page.getByRole('button', { name: /カルテ 2.*Open now/ })).toBeVisible();
});

test('a project is opened through the picker, and a file that is none is refused', async ({
  studio,
  page,
}) => {
  studio.init();
  studio.write('memo.kireme', 'ただのメモです。'.repeat(20));
  await studio.serve();
  await studio.visit(page);
  const pick = async (name) => {
    await page.getByRole('button', { name: 'Open a project…' }).click();
    await expect(page.getByLabel('Path')).not.toHaveValue('');
    await page.getByLabel('Path').fill(studio.folder);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name }).click();
  };
  await pick('memo.kireme');
  await expect(page.getByRole('alert')).toContainText('memo.kireme');
  await pick('試験.kireme');
  await expect(page.getByRole('link', { name: /試験/ })).toBeVisible();
});

test('language and theme are kept by the server', async ({ open, page }) => {
  await open('/start');
  await page.getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('radio', { name: 'Dark' }).check();
  const saved = page.waitForResponse((response) => response.request().postData()?.includes('"ja"'));
  await page.getByRole('dialog').getByRole('radio', { name: '日本語' }).check();
  await saved;
  await expectAccessible(page);
  await page.reload();
  await expect(page.getByRole('button', { name: '設定' })).toBeVisible();
  await expect(page.locator('html')).toHaveAttribute('lang', 'ja');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('a small window keeps the settings and a running job within reach', async ({ open, page, studio }) => {
  await page.setViewportSize({ width: 800, height: 500 });
  await open('/overview', { gold: madeUpLines(400), standard: 'custom' });
  await studio.call('train/start', { epochs: 10_000 });
  for (const name of ['Settings', 'Cancel: Training'])
    await expect(page.getByRole('button', { name })).toBeInViewport({ ratio: 1 });
});
