// Search, the consistency check, scores and agreement in a project that annotates fields.
import { asJsonl } from '../support/tagged.ts';
import { expect, expectAccessible, test } from './fixture.ts';
import { go } from './pages/navigation.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const weather = (before, reading = 'てんき') => `${before}/連体詞 天気/名詞/${reading}/天気 だ/助動詞`;
const GOLD = [weather('この', 'てんけ'), weather('あの'), weather('その')];

/** Each import is its lines and then its options. */
async function serveTagged(studio, ...imports) {
  studio.cli('init', studio.project, '--standard', 'custom', '--annotates', 'tags,readings,units');
  for (const [i, [lines, ...flags]] of imports.entries())
    studio.cli('import', studio.project, studio.write(`${i}.jsonl`, asJsonl(lines)), ...flags);
  await studio.serve(studio.project);
}

const fieldOf = (studio, field) =>
  Promise.all(
    [1, 2, 3].map(async (sentence) => (await studio.call('sentence/get', { sentence })).attributes[1][field]),
  );

test('a project of cuts alone has no search by words', async ({ open, page }) => {
  await open('/search', { standard: 'custom', raw: ['猫'] });
  await expect(page.getByRole('group', { name: 'By' }).getByRole('radio')).toHaveCount(3);
});

test('a sequence of words is found, and retagged without its exceptions', async ({ studio, page }) => {
  await serveTagged(studio, [GOLD, '--as', 'gold', '--split', 'train']);
  await studio.visit(page, '/search');
  await page.getByRole('radio', { name: 'Words' }).check();
  await page.getByLabel('Part of speech, word 1').fill('連体詞');
  await button(page, 'Add the next word').click();
  await page.getByLabel('Lemma, word 2').fill('天気');
  await expect(page.getByRole('searchbox')).toHaveValue('pos=連体詞 lemma=天気');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: '3 hits', exact: true })).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Retag').first().click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: '天気' }).check();
  await dialog.getByRole('textbox', { name: 'Reading' }).fill('そら');
  await expect(dialog.getByRole('checkbox', { name: 'Set: Reading' })).toBeChecked();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page
    .getByRole('checkbox', { name: /^Apply to/ })
    .last()
    .uncheck();
  await page.reload();
  await expect(page.locator('tbody .badge')).toHaveText(['changes gold', 'changes gold', 'gold']);
  await expectAccessible(page);
  await button(page, 'Apply to 2 hits').dblclick();
  await expect(page.getByText('Fixed 2 hits.')).toBeVisible();
  expect(await fieldOf(studio, 'reading')).toEqual(['そら', 'そら', 'てんき']);
  await button(page, 'Undo').click();
  await expect.poll(() => fieldOf(studio, 'reading')).toEqual(['てんけ', 'てんき', 'てんき']);
});

test("a wrong reading shows in an analyser's scores and in the check, where it is accepted", async ({
  studio,
  page,
}) => {
  const right = ['この', 'あの', 'その'].map((before) => weather(before));
  await serveTagged(studio, [GOLD, '--as', 'gold', '--split', 'dev'], [right, '--as', 'suggestion']);
  await studio.visit(page, '/evaluate?model=import:2');
  await expect(page.getByRole('row', { name: /^Reading/ })).toContainText('66.67');
  await expect(page.getByRole('row', { name: /てんけ てんき/ })).toBeVisible();
  await expectAccessible(page);

  await go(page, 'Consistency');
  await button(page, 'Check gold').click();
  await expect(page.getByRole('link', { name: 'てんき × 2' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Accept').click();
  await expect(page.getByRole('heading', { name: '0 findings' })).toBeVisible();
  expect(await fieldOf(studio, 'reading')).toEqual(Array(3).fill('てんき'));
});

test('people are compared field by field, and like cases are ruled on together', async ({ studio, page }) => {
  const says = (name, reading) => [
    ['この', 'あの', 'その'].map((before) => weather(before, reading)),
    ...['--as', 'gold', '--annotator', name],
  ];
  await serveTagged(studio, says('A', 'てんき'), says('B', 'てんけ'));
  await studio.visit(page, '/team');
  await expect(
    page
      .getByRole('row', { name: /^Reading/ })
      .getByRole('cell')
      .first(),
  ).toHaveText('0.00');
  await go(page, 'Team', 'Adjudicate');
  await page.getByRole('checkbox', { name: 'Include その天気だ' }).uncheck();
  await expectAccessible(page);
  await button(page, 'A てんき').click();
  await expect(page.getByText('One case left')).toBeVisible();
  await button(page, 'Another answer…').click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Reading' }).fill('そら');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nothing is in dispute')).toBeVisible();
  expect(await fieldOf(studio, 'reading')).toEqual(['てんき', 'てんき', 'そら']);
});
