import { expect, expectAccessible, test } from './fixture.ts';

const CONTENT = {
  standard: 'custom',
  raw: ['あすの天気予報は雨', '天気予報士になる', 'ｶﾞｰｾﾞ<img src=x onerror=alert(1)>'],
  gold: ['天気予報 を 見る', 'あの 天気 予報'],
};

const goldOf = (studio) =>
  Promise.all([1, 2, 4].map(async (sentence) => (await studio.call('sentence/get', { sentence })).decided));

test('a fix is previewed on all hits, applied without its exceptions, and undone, by keyboard', async ({
  open,
  page,
  studio,
}) => {
  await open('/search', CONTENT);
  const box = page.getByRole('searchbox', { name: 'Search for' });
  await expect(box).toBeFocused();
  await page.keyboard.insertText('天気予報');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: '4 hits' })).toBeVisible();
  await expect(page.locator('tbody .badge')).toHaveText(['gold', 'gold', 'suggested', 'suggested']);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Fix' }).first().press('Enter');
  await page.keyboard.press('ArrowRight');
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Between 気 and 予: cut' })).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Enter');

  await expect(page.getByText('1 is so in gold already.')).toBeVisible();
  await page
    .getByRole('checkbox', { name: /^Apply to/ })
    .nth(1)
    .focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect(page.locator('tbody .badge')).toHaveText(['changes gold', 'corrects', 'suggested']);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Apply to 2 hits' }).press('Enter');
  await expect(page.getByText('Fixed 2 hits.')).toBeVisible();
  expect(await goldOf(studio)).toEqual(['???-|-??', '???????', '-|-||-']);

  await expect(page.getByRole('button', { name: 'Undo' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Undone.')).toBeVisible();
  expect(await goldOf(studio)).toEqual(['????????', '???????', '---||-']);
});

test('a hit that was decided otherwise meanwhile is skipped and named', async ({ open, page, studio }) => {
  await open('/search?text=予報士', CONTENT);
  await page.getByRole('button', { name: 'Fix' }).click();
  await page.getByRole('button', { name: /報 and 士/ }).click();
  await studio.call('edit/save', {
    uid: 'elsewhere',
    sentence: 2,
    action: 'decide',
    base: '???????',
    gaps: '???-???',
  });
  await page.getByRole('button', { name: 'Fix this one' }).click();
  await expect(page.getByRole('status').filter({ hasText: '1 was skipped' })).toContainText(
    'changed meanwhile',
  );
  await expect(page.locator('tbody .badge')).toHaveText(['partly gold']);
});

test("an IME's Enter searches nothing, text stays text, and a bad expression is explained", async ({
  open,
  page,
}) => {
  await open('/search', CONTENT);
  const box = page.getByRole('searchbox');
  await box.fill('ガーゼ');
  await box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  expect(page.url()).not.toContain('text=');
  await box.press('Enter');
  await expect(page.locator('tbody mark')).toHaveText('ｶﾞｰｾﾞ');
  await expect(page.locator('tbody')).toContainText('<img␣src=x');
  await box.fill('(');
  await page.getByRole('radio', { name: 'Regular expression' }).check();
  await expect(page.getByRole('alert')).toContainText('not a regular expression');
});

test('the editor shows precedent, the dictionary and the matching rule beside the cursor', async ({
  open,
  page,
  studio,
}) => {
  await open('/search', CONTENT);
  await studio.call('guidelines/save', {
    text: '## Compounds\n\n`天気|予報`\n\n## Particles\n\n`猫|が`',
    base: 0,
  });
  await studio.call('dictionary/add', { word: '予報', pos: '名詞' });
  await studio.visit(page, '/annotate?sentence=1&offset=5');
  const panel = page.locator('.precedent');
  await expect(panel.getByRole('listitem')).toHaveText([/as on screen\s*1 time/, /1 time/]);
  await expect(panel.getByText('project 名詞')).toBeVisible();
  await expect(panel.getByRole('heading', { level: 3 })).toHaveText('Compounds');
  await expectAccessible(page);
  await panel.getByRole('link', { name: /あの/ }).click();
  await expect(page.getByRole('searchbox')).toHaveValue('|天気|予報|');
  await expect(page.getByRole('heading', { name: '1 hit' })).toBeVisible();
});
