import { expect, expectAccessible, test } from './fixture.ts';

test('guidelines are written, kept as a draft, and returned to an earlier version', async ({
  open,
  page,
  studio,
}) => {
  await open('/guidelines');
  await page.getByRole('button', { name: 'Write guidelines' }).click();
  const source = page.getByLabel('Guidelines in Markdown');
  await source.fill('### Nouns\n\n- `天気|予報`\n\n<img src=x onerror=alert(1)> ![a map](x.png)');
  await page.reload();
  await expect(source).toHaveValue(/Nouns/);
  await page.getByRole('button', { name: 'Discard the draft' }).click();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(source).toHaveValue(/Nouns/);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('button', { name: /Version 1/ })).toBeVisible();
  await expect(page.locator('.example .cut')).toHaveText('天気');
  await expect(page.getByText('<img src=x onerror=alert(1)> a map')).toBeVisible();
  await expect(page.locator('main img')).toHaveCount(0);

  await page.getByRole('button', { name: 'Edit' }).click();
  await source.fill('# Mine');
  await studio.call('guidelines/save', {
    text: '# Theirs',
    base: (await studio.call('guidelines/get')).version,
  });
  await expect(page.getByLabel('Latest version')).toHaveValue('# Theirs');
  await page.getByRole('button', { name: 'Save mine as the latest' }).click();
  await page.getByRole('button', { name: /Version 1/ }).click();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Return to this version' }).click();
  await expect(page.getByRole('button', { name: /Version 4/ })).toHaveAttribute('aria-current', 'true');
  await expect(page.getByRole('heading', { name: 'Nouns' })).toBeVisible();
});

test('a tag in use is deleted after its count is shown, added again, and brought back by undo', async ({
  open,
  page,
  studio,
}) => {
  await open('/guidelines?part=tags', { standard: 'custom', gold: ['猫 と 犬'] });
  const attributes = [0, 2].map((start) => ({ start, end: start + 1, pos: '名詞' }));
  await studio.call('edit/save', { uid: 'tagging-1', sentence: 1, action: 'attributes', attributes });
  const row = page.getByRole('row', { name: /^名詞/ });
  await page.getByRole('button', { name: 'Delete 名詞' }).click();
  await expect(page.getByRole('dialog')).toContainText('2 words will lose their tag');
  await expectAccessible(page);
  // A tag that another window adds while the question is open must not go with it.
  const base = await studio.call('tags/set');
  await studio.call('tags/save', { base, tags: [...base, '新語'] });
  await page.getByRole('row', { name: /^新語/, includeHidden: true }).waitFor();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(page.getByText('changed in another window')).toBeVisible();
  await page.getByRole('button', { name: 'Delete 名詞' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(row).toHaveCount(0);
  await page.getByLabel('New tag').fill('名詞');
  await page.getByLabel('New tag').press('Enter');
  await expect(row.getByRole('cell').first()).toHaveText('0');

  await page.reload();
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(row).toHaveCount(0);
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(row.getByRole('cell').first()).toHaveText('2');
  await expectAccessible(page);
});
