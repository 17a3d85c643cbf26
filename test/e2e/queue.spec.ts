import { expect, expectAccessible, test } from './fixture.ts';
import { Editor, stored } from './pages/editor.ts';

async function openSample(studio, page) {
  await studio.serve();
  await studio.visit(page);
  await page.getByRole('button', { name: 'Open the sample project' }).press('Enter');
  const editor = new Editor(page);
  await editor.words.waitFor();
  return editor;
}

test('the sample opens on its most doubtful gap, which two keys correct', async ({ studio, page }) => {
  const editor = await openSample(studio, page);
  const [first] = await studio.call('queue/next', { mode: 'sentence', count: 20 });
  await editor.reads(first.text);
  await expect(page.getByText('The model is least sure between')).toBeVisible();
  await expect(page.locator('.cursor.doubtful')).toHaveAttribute('data-end', String(first.reason.gap + 1));
  await expectAccessible(page);

  const suggested = await editor.words.textContent();
  await editor.press('x');
  await editor.saved();
  expect((await studio.call('sentence/get', { sentence: first.id })).shown).toBe(first.alternatives[0]);
  await editor.press('z');
  await editor.shows(suggested);
  await expect(editor.cursor).toContainText('suggested');

  await editor.press('u u');
  await editor.saved();
  await expect(editor.cursor).toContainText('suggested');
  const numbered =
    Number(await editor.cells.filter({ has: page.locator('[data-key="1"]') }).getAttribute('data-end')) - 1;
  await editor.press('1 Enter');
  await editor.saved();
  const gold = await stored(studio, first.id);
  expect([...gold].flatMap((gap, i) => (gap === first.shown[i] ? [] : i))).toEqual([numbered]);
});

test('the word queue makes gold of the asked gaps alone', async ({ studio, page }) => {
  const editor = await openSample(studio, page);
  const [{ id, span, shown }] = await studio.call('queue/next', { mode: 'word', count: 20 });
  await editor.press('q');
  await expect(page.getByText('Check only the highlighted words')).toBeVisible();
  const asked = await page.locator('.cell.asked').count();
  const text = await editor.text();
  await editor.press('Enter');
  await editor.saved();
  const gold = await stored(studio, id);
  expect(text).toHaveLength(shown.length + 1);
  expect(asked).toBe(span.end - span.start);
  expect(gold).toBe([...shown].map((gap, i) => (i >= span.start - 1 && i < span.end ? gap : '?')).join(''));
});

test('the model learns in the background, and the open sentence stays as it is', async ({ studio, page }) => {
  const editor = await openSample(studio, page);
  const release = await editor.hold('edit/save');
  for (let i = 0; i < 19; i++) await editor.press('Space Enter');
  await release();
  await editor.press('Enter');
  await editor.saved();
  const before = await page.getByTestId('board').innerHTML();
  await expect.poll(async () => (await studio.call('runs/list'))[0]?.state, { timeout: 90_000 }).toBe('done');
  await studio.call('runs/activate', { run: 1 });
  await expect(page.getByTestId('pace').getByRole('definition').last()).toHaveText('1');
  expect(await page.getByTestId('board').innerHTML()).toBe(before);
});

test('the editor and its keys are accessible in Japanese and in the dark', async ({ studio, page }) => {
  const editor = await openSample(studio, page);
  await studio.call('preferences/set', { language: 'ja', theme: 'dark', queue: 'word' });
  await page.reload();
  await editor.words.waitFor();
  await editor.press('t +');
  await expect(page.getByTestId('board')).toHaveCSS('font-size', '32px');
  await expectAccessible(page);
  await editor.press('?');
  await expect(page.getByRole('dialog')).toContainText('確定して次へ');
  await expectAccessible(page);
});

test('in the word queue Z leaves nothing decided, and after a reload U asks the same words again', async ({
  studio,
  page,
}) => {
  const editor = await openSample(studio, page);
  const [{ id, span, shown }] = await studio.call('queue/next', { mode: 'word', count: 20 });
  await editor.press('q');
  await expect(page.locator('.cell.asked')).toHaveCount(span.end - span.start);
  await editor.press(`${span.start > 2 ? 'Home ArrowRight' : 'End ArrowLeft'} Space z`);
  await editor.saved();
  expect(await stored(studio, id)).toBe('?'.repeat(shown.length));

  await editor.press('Enter');
  await editor.saved();
  const answer = await stored(studio, id);
  await page.reload();
  await editor.words.waitFor();
  await editor.press('u');
  await editor.saved();
  await expect(page.locator('.cell.asked')).toHaveCount(span.end - span.start);
  await editor.press('Enter');
  await editor.saved();
  expect(await stored(studio, id)).toBe(answer);
});

test('the matching guideline is in view in a short window', async ({ studio, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  const gold = [
    '天気 予報 を 見る',
    '天気予報 だ',
    '天 気 予報 だ',
    '天気 予 報 だ',
    '天 気予 報 だ',
    '天気予 報 だ',
  ];
  studio.init({ raw: ['天気予報を見た'], gold });
  studio.cli(
    'guidelines',
    'save',
    studio.project,
    studio.write('rules.md', '## 複合名詞\n\n分けます: `天気|予報`\n'),
  );
  await studio.serve(studio.project);
  await studio.visit(page, '/annotate?sentence=1&offset=2');
  await expect(page.getByRole('heading', { name: '複合名詞' })).toBeInViewport({ ratio: 1 });
});
