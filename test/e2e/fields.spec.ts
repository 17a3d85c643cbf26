import { expect, expectAccessible, test } from './fixture.ts';
import { Editor } from './pages/editor.ts';

const ALL = ['tags', 'readings', 'units'];
const rowOf = (page, start) => page.locator(`[data-word="${start}"] .field`);
const attributesOf = async (studio, sentence) => (await studio.call('sentence/get', { sentence })).attributes;

test('a candidate, a list and a unit are a key each, and Enter confirms the rest', async ({
  open,
  studio,
  page,
}) => {
  await open('/annotate?sentence=1&offset=0', { raw: ['今日は本を読んだ。'], annotates: ALL });
  const editor = new Editor(page);
  await expect(rowOf(page, 0)).toHaveText(['きょう', '今日', '時相名詞', '', '']);
  await expectAccessible(page);
  const other = page.getByRole('button', { name: /こんにち/ }).first();
  await editor.press(await other.locator('kbd').textContent());
  await expect(rowOf(page, 0).first()).toHaveText('こんにち');

  // The forms on offer are those of the word's conjugation type.
  await editor.press('g g y');
  await expect(page.getByRole('group', { name: 'Conjugation form' })).not.toContainText('ダ列');
  await expectAccessible(page);
  await page.getByRole('button', { name: /^. タ系連用テ形$/ }).click();
  await expect(rowOf(page, 5).last()).toHaveText('タ系連用テ形');
  await editor.press('p a a');
  await expect(rowOf(page, 5).nth(2)).toHaveText('普通名詞');
  await expect(rowOf(page, 5).last()).toHaveText('');

  await editor.press('h .');
  await editor.saved();
  await editor.press('Enter');
  await editor.saved();
  const words = await attributesOf(studio, 1);
  expect(words.map(({ bunsetsu, basePhrase }) => bunsetsu + basePhrase).join(' ')).toMatch(/^BB II BB BB /);
  expect(words[0].reading).toBe('こんにち');
  expect(words[2]).toMatchObject({ reading: 'ほん', lemma: '本', pos: '名詞-普通名詞' });
});

test('a new word gets its fields at once, and Enter waits until they have been shown', async ({
  open,
  studio,
  page,
}) => {
  await open('/annotate?sentence=1&offset=2', { raw: ['東京大学に行く。'], annotates: ['tags'] });
  const editor = new Editor(page);
  await editor.shows('東京 / 大学 / に / 行く / 。');
  const release = await editor.hold('sentence/suggest');
  await editor.press('Space Enter');
  await release();
  await expect(page.getByText('have only just come')).toBeVisible();
  await expect(rowOf(page, 0).first()).toHaveText(/名/);
  await editor.saved();
  expect(await attributesOf(studio, 1)).toEqual([]);
  await editor.press('Enter');
  await editor.saved();
  expect((await attributesOf(studio, 1))[0]).toEqual({
    start: 0,
    end: 4,
    pos: expect.stringMatching(/^名詞/),
  });
});

test('what is typed is offered in the next sentence, and blanks are what J goes to', async ({
  open,
  studio,
  page,
}) => {
  const gold = ['ごろ助 が 鳴く', 'ごろ助 も 眠る'];
  await open('/annotate?mode=document&document=1', { standard: 'custom', gold, annotates: ['readings'] });
  const editor = new Editor(page);
  await expect(page.getByText('Cuts decided')).toBeVisible();
  await expect(rowOf(page, 0)).toHaveText(['?', '?']);
  await editor.press('r');
  const input = page.getByRole('textbox', { name: 'Reading: ごろ助' });
  await page.keyboard.insertText('ごろすけ');
  await input.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(input).toBeFocused();
  const renewed = page.waitForResponse('**/queue/next');
  await editor.press('Enter j o');
  await page.keyboard.insertText('蛾');
  await editor.press('Escape');
  await expect(rowOf(page, 3)).toHaveText(['?', '?']);
  await (await renewed).finished();
  await editor.saved();
  await editor.press('Enter');
  await editor.reads('ごろ助も眠る');
  await expect(rowOf(page, 0)).toHaveText(['ごろすけ', '?']);
  await editor.saved();
  expect(await attributesOf(studio, 1)).toEqual([{ start: 0, end: 3, reading: 'ごろすけ' }]);

  await page.getByRole('button', { name: 'Fields' }).click();
  await expect(page.getByText('Some fields are still unconfirmed.')).toBeVisible();
});

test('in a short window, Enter shows each line of each part before it confirms it', async ({
  open,
  studio,
  page,
}) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  await open('/annotate?sentence=1&offset=0', { raw: ['猫が鳴いて犬が走り、'.repeat(32)], annotates: ALL });
  const editor = new Editor(page);
  const [rest, last] = [
    page.getByRole('button', { name: 'Show the rest' }),
    page.locator('[data-word]').last(),
  ];
  await expect(rest).toBeVisible();
  await expect(last).not.toBeInViewport();
  while (await rest.isVisible()) await editor.press('Enter');
  await expect(last).toBeInViewport();
  await editor.saved();
  expect(await attributesOf(studio, 1)).toEqual([]);
  const words = await page.locator('[data-word]').count();
  await editor.press('Enter');
  await editor.saved();
  expect(await attributesOf(studio, 1)).toHaveLength(words);

  await expect(page.getByText('Characters 301 to 320')).toBeVisible();
  await expect(rowOf(page, 300).first()).toHaveText('ねこ');
  await editor.press('Enter');
  await editor.saved();
  expect(await studio.call('queue/isEmpty', { mode: 'fields' })).toBe(true);
  expect((await studio.call('sentence/get', { sentence: 1 })).decided).not.toContain('?');
});

test('a correction is offered for the other places of its string, as one step', async ({
  open,
  studio,
  page,
}) => {
  const raw = ['ごろ助が鳴く', '猫、ごろ助。', 'ごろ助は眠る', '犬も鳴く'];
  await open('/annotate?mode=document&document=1&sentence=1&offset=2', { standard: 'custom', raw });
  const editor = new Editor(page);
  await editor.reads(raw[0]);
  await expect(page.locator('[data-field]')).toHaveCount(0);
  await editor.press('Space Enter');
  await expect(page.getByTestId('recurring')).toContainText('ごろ助is suggested otherwise in 2 more places.');
  await editor.press('Shift+Enter');
  await page.getByRole('checkbox', { name: /眠/ }).uncheck();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Fix 1 place' }).click();
  await editor.shows('猫 / 、 / ごろ助 / 。');
  const decided = async (sentence) => (await studio.call('sentence/get', { sentence })).decided;
  expect([await decided(2), await decided(3)]).toEqual(['?|--|', '?????']);
  await editor.press('u');
  await editor.shows('猫 / 、 / ごろ / 助 / 。');
});

test('a link opens a queue of dev alone', async ({ open, studio, page }) => {
  await open('/', { standard: 'custom', raw: ['猫が鳴く'] });
  studio.cli(
    'import',
    studio.project,
    studio.write('dev.txt', '犬が走る'),
    '--format',
    'raw',
    '--split',
    'dev',
  );
  await studio.visit(page, '/annotate?mode=sentence&split=dev');
  const editor = new Editor(page);
  await editor.reads('犬が走る');
  await expect(page.getByRole('button', { name: 'Only dev' })).toBeVisible();
  await editor.press('Enter');
  await expect(page.getByText('No dev sentences are left')).toBeVisible();
});

test("another window's field is pointed out, undo goes to its word, and a row leaves the UPOS alone", async ({
  open,
  studio,
  page,
}) => {
  await open('/annotate?sentence=1&offset=0', { standard: 'unidic', raw: ['本を読む。'], annotates: ALL });
  const editor = new Editor(page);
  const notice = page.getByText('just changed in another window');
  await editor.shows('本 / を / 読む / 。');
  await editor.press('Shift+p');
  await page.getByRole('button', { name: /^. PROPN$/ }).click();
  await editor.press('1');
  await editor.saved();
  await expect(notice).toBeHidden();
  const attributes = [{ start: 2, end: 4, reading: 'ヨメル' }];
  await studio.call('edit/save', { uid: 'another window', action: 'attributes', sentence: 1, attributes });
  await expect(notice).toBeVisible();
  await editor.press('u');
  await expect(page.locator('.column.current')).toHaveAttribute('data-word', '2');
  await editor.press('Home a');
  await expect(page.getByText('is in the dictionary now')).toBeVisible();
  expect(await attributesOf(studio, 1)).toMatchObject([{ reading: 'ホン', upos: 'PROPN' }]);
  expect(studio.cli('dictionary', 'list', studio.project, '--json')).toContain('ホン');
});
