import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, expectAccessible, test } from './fixture.ts';
import { Editor, inOrder, stored } from './pages/editor.ts';

const LINES = ['白い猫が鳴く', '天気予報を見た', '駅まで歩く'];
const allStored = (studio, count) =>
  Promise.all(Array.from({ length: count }, (_, i) => stored(studio, i + 1)));

async function ready(page) {
  const editor = new Editor(page);
  await editor.words.waitFor();
  return editor;
}

test('keys typed ahead of the server, past all that was prefetched, land on the right sentences', async ({
  open,
  studio,
  page,
}) => {
  const count = 45;
  await inOrder(
    open,
    Array.from({ length: count + 1 }, (_, i) => `第${i + 10}話の猫`),
  );
  const editor = await ready(page);
  const releases = [await editor.hold('edit/save'), await editor.hold('queue/next')];
  const keys = Array.from({ length: count }, (_, i) => [
    ...Array(i % 5).fill('ArrowRight'),
    ' ',
    'Enter',
  ]).flat();
  await page.evaluate((keys) => {
    for (const key of keys)
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
  }, keys);
  await expect(editor.saving).toHaveText('Saving…');
  for (const release of releases) await release();
  await editor.shows(`第 / ${count + 10} / 話 / の / 猫`);
  await editor.saved();
  const flipped = ['--|||', '|||||', '|--||', '|-|-|', '|-||-'];
  expect(await allStored(studio, count)).toEqual(Array.from({ length: count }, (_, i) => flipped[i % 5]));
});

test('undo and redo keep their place among pending edits, and survive a restart', async ({
  open,
  studio,
  page,
}) => {
  await inOrder(open, LINES);
  const editor = await ready(page);
  const release = await editor.hold('edit/save');
  await editor.press('Space Enter Space u u End ArrowLeft Space u Shift+U');
  await release();
  await editor.saved();
  await editor.shows('白い / 猫 / が / 鳴く');
  expect(await allStored(studio, 2)).toEqual(['-???-', '??????']);

  await studio.stop('SIGKILL');
  await studio.serve(studio.project);
  await studio.visit(page, '/annotate?sentence=3');
  await editor.shows('駅 / まで / 歩 / く');
  await editor.press('Control+z');
  await editor.shows('白い / 猫 / が / 鳴 / く');
});

async function editWhileAway(studio, page) {
  const editor = await ready(page);
  await editor.press('Enter');
  await editor.shows('天気予報 / を / 見 / た');
  await editor.saved();
  await studio.stop('SIGKILL');
  await editor.press('ArrowRight Space Enter Space');
  await expect(page.getByText('Kireme is not answering. Your edits are kept')).toBeVisible();
  await expect(editor.saving).toHaveText('3 edits wait to be saved');
  return editor;
}
const AFTER_RETURN = ['|||||', '-|-|||', '-???'];

test('edits made while the server is away are saved when it is back', async ({
  open,
  studio,
  page,
  context,
}) => {
  await inOrder(open, LINES);
  const editor = await editWhileAway(studio, page);
  await studio.serve(studio.project, '--port', new URL(studio.url).port);
  await expect(page.getByText('Kireme was restarted')).toBeVisible();
  await studio.visit(await context.newPage(), '/start');
  await editor.saved();
  await expect.poll(() => allStored(studio, 3)).toEqual(AFTER_RETURN);
  await expect(page.getByRole('alert')).toHaveCount(0);
});

for (const old of ['closed', 'left open']) {
  test(`they are saved on a new port too, with the old window ${old}`, async ({
    open,
    studio,
    page,
    context,
  }) => {
    await inOrder(open, LINES);
    await editWhileAway(studio, page);
    if (old === 'closed') {
      const asked = page.waitForEvent('dialog');
      await page.close({ runBeforeUnload: true });
      expect((await asked).type()).toBe('beforeunload');
      await (await asked).accept();
    }
    const squatter = createServer((socket) => socket.destroy()).listen(new URL(studio.url).port, '127.0.0.1');
    await once(squatter, 'listening');
    await studio.serve(studio.project).finally(() => squatter.close());
    await studio.visit(await context.newPage(), '/start');
    await expect.poll(() => allStored(studio, 3)).toEqual(AFTER_RETURN);
    await expect
      .poll(async () => (await context.cookies()).some(({ name }) => name === 'kireme-parked'))
      .toBe(false);
    if (old === 'left open')
      await expect(page.locator('.connection')).toContainText('The newer window has taken over');
  });
}

test('two windows that cannot save, and collect from each other, leave a copy for the next', async ({
  open,
  studio,
  page,
  context,
}) => {
  await inOrder(open, LINES);
  const other = await context.newPage();
  await studio.visit(other, '/annotate?sentence=3');
  const editors = [await ready(page), await ready(other)];
  const lots = async () => (await context.cookies()).filter(({ name }) => name.startsWith('kireme-lot-'));
  const names = new Set();
  for (const [i, editor] of editors.entries()) {
    const release = await editor.hold('edit/save');
    await release('fail');
    await editor.press('Home ArrowRight Space');
    await expect(editor.saving).toContainText('to be saved');
    await expect.poll(lots).toHaveLength(i + 1);
    for (const { name } of await lots()) names.add(name);
  }
  for (const i of [1, 0, 1]) {
    await editors[i].page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect
      .poll(async () => (await lots()).find(({ name }) => name === [...names][1 - i]).value)
      .toMatch(/^taken/);
  }
  await Promise.all([page.close(), other.close()]);
  await studio.visit(await context.newPage(), '/start');
  await expect.poll(() => allStored(studio, 3)).toEqual(['-????', '??????', '-???']);
});

test('a second window sees a change, and a clash is put to the person', async ({
  open,
  studio,
  page,
  context,
}) => {
  await inOrder(open, LINES);
  const first = await ready(page);
  const other = await context.newPage();
  await studio.visit(other, '/annotate?mode=document&document=1');
  const second = await ready(other);
  await first.press('Space');
  await expect(other.getByText('just changed in another window')).toBeVisible();
  await second.shows('白い / 猫 / が / 鳴 / く');

  const release = await second.hold('edit/save');
  await second.press('Enter Enter');
  await second.reads(LINES[2]);
  await first.press('End ArrowLeft Space Enter ArrowRight Space');
  await first.saved();
  await release();
  await expect(second.saving).toHaveText('2 edits not saved');
  await expect(other.getByRole('alert')).toContainText('decided otherwise in another window');
  await expectAccessible(other);
  expect(await allStored(studio, 2)).toEqual(['-|||-', '?|????']);
  await other.getByRole('button', { name: 'Save mine' }).click();
  await other.getByRole('button', { name: 'Discard mine' }).click();
  await second.saved();
  expect(await allStored(studio, 2)).toEqual(['-||||', '?|????']);
});

test('a note written in one window is not replaced unasked by another', async ({ open, studio, page }) => {
  await inOrder(open, LINES);
  const editor = await ready(page);
  await editor.press('f');
  await page.keyboard.insertText('こちらのメモ');
  await studio.call('edit/save', { uid: 'elsewhere', sentence: 1, action: 'flag', note: 'あちらのメモ' });
  await editor.press('Enter');
  await expect(page.getByRole('alert')).toContainText('こちらのメモ');
  expect((await studio.call('sentence/get', { sentence: 1 })).flags[0].note).toBe('あちらのメモ');
});
