import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch } from '../support/scratch.ts';
import { expect, expectAccessible, test } from './fixture.ts';

test('words are added to the dictionary, removed and brought back', async ({ open, page, studio }) => {
  await open('/vocabulary?part=dictionary');
  const word = page.getByLabel('Word', { exact: true });
  await word.fill('こうけつあつ');
  await word.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await word.fill('高血圧');
  await page.getByLabel('Reading', { exact: true }).fill('こうけつあつ');
  await word.press('Enter');
  await page.getByRole('button', { name: 'Remove 高血圧' }).waitFor();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Remove 高血圧' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByRole('columnheader', { name: '1 word' })).toBeVisible();
  expect((await studio.call('dictionary/list')).entries).toEqual([
    { word: '高血圧', reading: 'こうけつあつ' },
  ]);
});

test('the dictionary says so when no model is there to follow it', async ({ open, page }) => {
  await open('/vocabulary?part=dictionary', { standard: 'custom' });
  await expect(page.getByText('The project has no model yet.')).toBeVisible();
});

test('a glossary is previewed, corrected, added and undone', async ({ open, page, studio }) => {
  await open('/vocabulary?part=dictionary');
  const folder = scratch({
    'a.csv': 'No,用語,読み,略称\n1,非小細胞肺癌,ひしょうさいぼうはいがん,NSCLC\n2,ビタミン D,,\n',
  });
  await page.getByLabel('File or folder').fill(join(folder, 'a.csv'));
  await expect(page.getByText('1 word from column 2 (用語)')).toBeVisible();
  await expect(page.getByText('Left out 1 (ビタミン D, line 3)')).toBeVisible();
  await expect(page.getByRole('cell', { name: 'ひしょうさいぼうはいがん' })).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('Column of the words').selectOption('4');
  await expect(page.getByText('1 word from column 4 (略称)')).toBeVisible();
  await page.getByRole('button', { name: 'Add 1 word' }).dblclick();
  await expect(page.getByText('Added: 1. Changed: 0. Already listed: 0.')).toBeVisible();
  await expect(page.getByRole('button', { name: 'Remove NSCLC' })).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('No words yet')).toBeVisible();
  expect((await studio.call('dictionary/list')).total).toBe(0);
});

test('a column that one of the files lacks can be taken back', async ({ open, page }) => {
  await open('/vocabulary?part=dictionary');
  const folder = scratch({ 'a.csv': 'No,用語,略称\n1,糖尿病,DM\n', 'b.csv': '用語,読み\n咳嗽,がいそう\n' });
  await page.getByLabel('File or folder').fill(folder);
  const column = page.getByLabel('Column of the words');
  await column.selectOption('3');
  await expect(page.getByText('There is no column 3')).toBeVisible();
  await column.selectOption({ label: 'As recognised' });
  await expect(page.getByRole('button', { name: 'Add 2 words' })).toBeVisible();
});

test('new words are accepted, rejected and brought back by key, and then exported', async ({
  open,
  page,
  studio,
}) => {
  const raw = [
    'ペムブロリズマブを三週ごとに投与した。',
    '今回はペムブロリズマブが効いた。',
    'オシメルチニブを毎朝飲む。',
  ];
  await open('/vocabulary', { raw });
  const accept = (word) => page.getByRole('button', { name: `Accept ${word}` });
  const reading = page.getByLabel('Reading of ペムブロリズマブ');
  await reading.fill('');
  await reading.pressSequentially('arz');
  await expect(reading).toHaveValue('arz');
  await reading.fill('ぺんぶろりずまぶ');
  await page.getByLabel('Tag of ペムブロリズマブ').selectOption('名詞-固有名詞');
  await accept('ペムブロリズマブ').focus();
  await expectAccessible(page);
  await page.keyboard.press('a');
  await expect(accept('オシメルチニブ')).toBeFocused();
  await page.keyboard.press('r');
  await expect(page.getByText('オシメルチニブ is off the list.')).toBeVisible();
  await expect(accept('オシメルチニブ')).toBeHidden();
  await page.keyboard.press('z');
  await expect(accept('オシメルチニブ')).toBeVisible();
  await page.getByRole('button', { name: 'Redo' }).click();
  await expect(accept('オシメルチニブ')).toBeHidden();
  await page.keyboard.press('z');
  await expect(accept('オシメルチニブ')).toBeVisible();
  expect((await studio.call('dictionary/list')).entries).toMatchObject([
    { word: 'ペムブロリズマブ', pos: '名詞-固有名詞', reading: 'ぺんぶろりずまぶ' },
  ]);

  await page.getByRole('radio', { name: 'Export' }).check();
  await page.getByRole('radio', { name: /^Kuromoji/ }).check();
  await page.getByRole('button', { name: 'Save the dictionary…' }).click();
  await page.getByLabel('File name').fill('words.csv');
  await page.getByLabel('File name').press('Enter');
  await expect(page.getByText('Wrote 1 word for Kuromoji.')).toBeVisible();
  expect(readFileSync(join(studio.folder, 'words.csv'), 'utf8')).toMatch(
    /^ペムブロリズマブ,ペムブロリズマブ,/,
  );
});
