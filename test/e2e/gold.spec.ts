import { expect, expectAccessible, test } from './fixture.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

/** Serves sentences on which A and B have each given their answers, as words between spaces. */
async function serveTeam(studio, answers, format = 'words') {
  studio.init({ standard: 'custom', raw: answers.A.map((line) => line.replace(/\/\S+| /g, '')) });
  for (const [name, lines] of Object.entries(answers)) {
    const file = studio.write(`${name}.txt`, lines.join('\n'));
    studio.cli('import', studio.project, file, '--format', format, '--as', 'gold', '--annotator', name);
  }
  await studio.serve(studio.project);
}

const FORECASTS = {
  A: ['天気 予報 だ', '天気 予報 を', 'あの 天気 予報'],
  B: ['天気予報 だ', '天気予報 を', 'あの 天気 予報'],
};

test("a preview, its unticks and the fix's Undo survive Back and a reload", async ({ studio, page }) => {
  await serveTeam(studio, FORECASTS);
  await studio.visit(page, '/search?text=天気予報');
  const badges = page.locator('tbody .badge');
  await expect(badges).toHaveText(['disputed', 'disputed', 'gold']);
  await button(page, 'Fix').last().click();
  await button(page, 'Preview on all hits').click();
  await page
    .getByRole('checkbox', { name: /^Apply to/ })
    .last()
    .uncheck();
  await expect(badges).toHaveText(['makes a ruling', 'disputed']);
  await expectAccessible(page);

  await page.locator('tbody').getByRole('link').first().click();
  await expect(page).toHaveURL(/annotate/);
  await page.goBack();
  await expect(badges).toHaveText(['makes a ruling', 'disputed']);
  await page.reload();
  await button(page, 'Apply to 1 hit').dblclick();
  await expect(page.getByText('Fixed 1 hit.')).toBeVisible();
  await expect(badges).toHaveText(['ruled', 'disputed', 'gold']);
  await expectAccessible(page);

  await page.reload();
  await button(page, 'Undo').dblclick();
  await expect(badges).toHaveText(['disputed', 'disputed', 'gold']);
  await page.reload();
  await button(page, 'Redo').click();
  await expect(badges).toHaveText(['ruled', 'disputed', 'gold']);
  studio.cli('undo', studio.project);
  await expect(page.getByText('Undone.')).toBeVisible();
});

test('a finding is fixed only if gold changes, and Undo works after a double click', async ({
  open,
  page,
}) => {
  await open('/consistency', { standard: 'custom', gold: ['天気予報 だ', '天気 予報 を', 'あの 天気 予報'] });
  await button(page, 'Check gold').click();
  await button(page, 'Edit…').click();
  await button(page, 'Fix this one').click();
  await expect(page.getByText('Nothing was changed')).toBeVisible();

  for (const name of ['Accept', 'Intended']) {
    await button(page, name).dblclick();
    await expect(page.getByRole('heading', { name: '0 findings' })).toBeVisible();
    await page.reload();
    await page.getByRole('main').getByRole('button', { name: 'Undo' }).click();
    await expect(page.getByRole('heading', { name: '1 finding' })).toBeVisible();
  }
});

test('cases that a ruling spared are ticked for the next, and U follows another undo', async ({
  studio,
  page,
}) => {
  await serveTeam(studio, FORECASTS);
  await studio.visit(page, '/adjudicate');
  await page.getByRole('checkbox', { name: 'Include 天気予報を' }).uncheck();
  await page.keyboard.press('1');
  await page.reload();
  await button(page, 'Rule on this case').dblclick();
  await expect(page.getByText('One case left')).toBeVisible();
  await expect(page.getByRole('checkbox', { name: 'Include 天気予報を' })).toBeChecked();

  await page.keyboard.press('2');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nothing is in dispute')).toBeVisible();
  // The toast makes the same call, but may have gone by now.
  await studio.call('entry/revert', { entry: (await studio.call('disputes/list')).lastRuling });
  await expect(page.getByText('One case left')).toBeVisible();
  await page.keyboard.press('u');
  await expect(page.getByText('2 cases left')).toBeVisible();
});

test('a disputed tag is ruled on by choosing an answer', async ({ studio, page }) => {
  await serveTeam(studio, { A: ['動き/名詞 だ/助動詞'], B: ['動き/動詞 だ/助動詞'] }, 'kytea');
  await studio.visit(page, '/adjudicate');
  await expect(page.getByRole('heading', { name: 'One word with disputed fields' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'A 名詞').click();
  await expect(page.getByText('Nothing is in dispute')).toBeVisible();
  expect((await studio.call('sentence/get', { sentence: 1 })).attributes[0].pos).toBe('名詞');
});
