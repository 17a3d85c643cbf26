import { expect, expectAccessible, test } from './fixture.ts';
import { Editor, inOrder, stored } from './pages/editor.ts';

const LINES = ['白い猫が鳴く', '天気予報を見た', '駅まで歩く'];

test('a toggle decides one gap at once, and Enter decides the rest', async ({ open, studio, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.shows('白 / い / 猫 / が / 鳴 / く');
  await expect(editor.cursor).toHaveText('白 い: suggested cut');
  const release = await editor.hold('edit/save');
  await editor.press('Space');
  await editor.shows('白い / 猫 / が / 鳴 / く');
  await expect(editor.cursor).toHaveText('白 い: decided join');
  await expect(editor.cells.locator('.tag')).toHaveText([...'BESSSS']);
  await expect(editor.saving).toHaveText('Saving…');
  await release();
  await editor.saved();
  expect(await stored(studio, 1)).toBe('-????');

  await editor.press('End ArrowLeft Space Enter');
  await editor.shows('天気予報 / を / 見 / た');
  await editor.saved();
  expect(await stored(studio, 1)).toBe('-|||-');
  await expect(page.getByTestId('pace').getByRole('definition')).toHaveText(['1', /./, '40.0', '0']);
});

test('words are made by click, drag, selection and typed tags', async ({ open, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await page.mouse.click(...(await editor.pointAt(5)));
  await editor.shows('白 / い / 猫 / が / 鳴く');
  await page.mouse.move(...(await editor.pointAt(1)));
  await page.mouse.down();
  await page.mouse.move(...(await editor.pointAt(4)), { steps: 3 });
  await page.mouse.up();
  await editor.shows('白 / い猫が / 鳴く');
  await editor.press('Home Shift+ArrowRight Shift+ArrowRight w');
  await editor.shows('白い / 猫が / 鳴く');
  await editor.press('Enter Home m');
  await expect(page.getByText('this character cannot be M')).toBeVisible();
  await editor.press('b e b e s b e');
  await editor.shows('天気 / 予報 / を / 見た');
});

test('graphemes stay whole, spaces are seen, and markup is text', async ({ open, studio, page }) => {
  await inOrder(open, [
    '𩸽を辻\u{E0100}🧑\u200D⚕\uFE0Fｶﾞ',
    '\u3000朝  夕 ',
    '胃',
    '<img src=x onerror=alert(1)>',
  ]);
  const editor = new Editor(page);
  await expect(editor.cells.locator('.glyph')).toHaveText([
    '𩸽',
    'を',
    '辻\u{E0100}',
    '🧑\u200D⚕\uFE0F',
    'ｶﾞ',
  ]);
  await editor.press('Home s s s s s Enter');
  await expect(editor.cells.locator('.glyph')).toHaveText([...'□朝␣␣夕␣']);
  await editor.press('Enter Space');
  await editor.shows('胃');
  await editor.press('Enter');
  await editor.reads('<img src=x onerror=alert(1)>');
  await editor.saved();
  expect(await stored(studio, 1)).toBe('||-|---|-');
  expect((await studio.call('project/summary')).splits.train.complete).toBe(3);
});

test('a very long sentence is shown and confirmed a part at a time', async ({ open, studio, page }) => {
  await inOrder(open, ['経過は良好、'.repeat(1600)]);
  const editor = new Editor(page);
  await expect(editor.cells).toHaveCount(300);
  await editor.press('Enter');
  await expect(page.getByText('Characters 301 to 600 of 9,600')).toBeVisible();
  const cursor = page.locator('.cell.cursor');
  const above = await cursor.boundingBox();
  await editor.press('ArrowDown');
  const below = await cursor.boundingBox();
  expect([below.x, Math.round((below.y - above.y) / above.height)]).toEqual([above.x, 1]);
  await editor.press('End ArrowLeft Space');
  await editor.saved();
  expect(await stored(studio, 1)).toMatch(/^[|-]{300}\?+-$/);
});

test('a held Enter and a double click confirm once', async ({ open, studio, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.words.waitFor();
  for (let i = 0; i < 5; i++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await editor.reads(LINES[1]);
  await page.getByRole('button', { name: 'Confirm' }).dblclick();
  await editor.saved();
  await editor.reads(LINES[2]);
  expect(await stored(studio, 3)).toBe('????');
});

test('keys work with the IME on, and the Enter of a conversion saves nothing', async ({
  open,
  studio,
  page,
}) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.words.waitFor();
  const focused = page.locator(':focus');
  await focused.dispatchEvent('keydown', { key: 'Process', code: 'Space', keyCode: 229 });
  await editor.shows('白い / 猫 / が / 鳴 / く');
  await focused.dispatchEvent('keydown', { key: 'は', code: 'KeyF' });
  await page.getByRole('textbox', { name: 'Note' }).fill('要確認 <b>');
  await focused.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await focused.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await expect(page.getByRole('dialog')).toBeVisible();
  await editor.press('Enter');
  await expect(page.getByText('要確認 <b>')).toBeVisible();
  await editor.saved();
  expect(await stored(studio, 1)).toBe('-????');
});

test('skipped, flagged, unfinished and excluded sentences are found again', async ({
  open,
  studio,
  page,
}) => {
  await inOrder(open, [...LINES, '広告です']);
  const editor = new Editor(page);
  await editor.words.waitFor();
  await editor.press('n f');
  await page.getByRole('dialog').waitFor();
  await editor.press('Enter Enter Space');
  await editor.shows('駅まで / 歩 / く');
  await page.getByRole('button', { name: '広告です' }).click();
  await editor.shows('広告 / です');
  await editor.press('Shift+X');
  for (const [i, mode] of ['Skipped', 'Flagged', 'Unfinished'].entries()) {
    await page.getByRole('button', { name: mode, exact: true }).click();
    await editor.reads(LINES[i]);
    await editor.press('Enter');
    await expect(page.getByRole('link', { name: 'Go to the queue' })).toBeVisible();
  }
  await expectAccessible(page);
  expect((await studio.call('project/summary')).splits.train).toMatchObject({ sentences: 3, complete: 3 });
  await editor.press('Backspace');
  await editor.reads(LINES[2]);
});

test('a sentence is split and joined with its decisions, and both are undone', async ({ open, page }) => {
  await inOrder(open, ['白い猫だ雨だ', '駅まで']);
  const editor = new Editor(page);
  await editor.words.waitFor();
  await editor.press('Space l l l Shift+K');
  await editor.shows('白い / 猫 / だ');
  await editor.press('n Shift+J');
  await editor.shows('雨 / だ / 駅 / まで');
  await editor.press('u');
  await editor.shows('雨 / だ');
  await editor.press('u u');
  await editor.shows('白い / 猫 / だ / 雨 / だ');
  await editor.press('Enter');
  await editor.shows('駅 / まで');
});

test('an earlier state is restored from the history', async ({ open, studio, page }) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  await editor.words.waitFor();
  await editor.press('Space ArrowRight Space Enter Backspace');
  await editor.saved();
  await editor.press('Shift+H');
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveCount(4);
  await expect(page.getByRole('dialog').getByRole('list')).toBeFocused();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Restore' }).nth(1).press('Enter');
  await editor.shows('白い / 猫 / が / 鳴 / く');
  expect(await stored(studio, 1)).toBe('-????');
});

test('a link opens a sentence at a gap, and the filter narrows the queue', async ({ open, studio, page }) => {
  await open('/annotate?sentence=2&offset=4', { standard: 'custom', raw: LINES });
  const editor = new Editor(page);
  await expect(editor.cursor).toHaveText('天気予報 を: suggested cut');
  studio.cli(
    'import',
    studio.project,
    studio.write('別冊.txt', '別の話'),
    '--format',
    'raw',
    '--split',
    'train',
  );
  await page.getByRole('button', { name: 'Filter' }).click();
  await page.getByLabel('Document').fill('別冊');
  await expectAccessible(page);
  await page.getByRole('button', { name: '別冊.txt' }).first().click();
  await editor.shows('別 / の / 話');
  await editor.press('Enter');
  await expect(page.getByText('No sentences are left')).toBeVisible();
});

test('words are tagged by keyboard and added to the dictionary', async ({ open, studio, page }) => {
  await open('/annotate?sentence=1&offset=0', { gold: ['ごろ助 が 鳴く'], annotates: ['tags', 'readings'] });
  const editor = new Editor(page);
  await editor.words.waitFor();
  await editor.press('p a');
  await expect(page.getByRole('button', { name: 'D 固有名詞' })).toBeVisible();
  await expectAccessible(page);
  await editor.press('d r');
  await page.keyboard.insertText('ごろすけ');
  await editor.press('Enter a');
  await expect(page.getByText('is in the dictionary now')).toBeVisible();
  const word = { start: 0, end: 3, pos: '名詞-固有名詞', reading: 'ごろすけ' };
  expect((await studio.call('sentence/get', { sentence: 1 })).attributes).toEqual([word]);
  expect((await studio.call('dictionary/list')).entries).toEqual([
    { word: 'ごろ助', pos: word.pos, reading: word.reading, sentence: 1 },
  ]);

  await editor.press('Shift+A');
  await page.getByRole('button', { name: 'Remove ごろ助' }).click();
  await expect(page.getByText('No words yet')).toBeVisible();
  await editor.press('Escape');
});

test('a link to no sentence says so, and an empty project says what to do', async ({
  open,
  studio,
  page,
}) => {
  await open('/annotate?sentence=99');
  await expect(page.getByText('This sentence is not in the project')).toBeVisible();
  await page.getByRole('button', { name: 'Go to the queue' }).click();
  await expect(page.getByRole('link', { name: 'Import text' })).toBeVisible();
  studio.cli('import', studio.project, studio.write('後から.txt', '届いた文'), '--format', 'raw');
  await expect.poll(() => new Editor(page).text()).toBe('届いた文');
});

test('the filter offers only sources that added text, and a failure shows above a dialog', async ({
  open,
  studio,
  page,
}) => {
  await inOrder(open, LINES);
  const editor = new Editor(page);
  const analysed = studio.write('analysed.txt', '白い 猫 が 鳴く');
  studio.cli('import', studio.project, analysed, '--format', 'words', '--as', 'suggestion');
  await page.getByRole('button', { name: 'Filter' }).click();
  await expect(page.getByRole('dialog').getByRole('list').last().getByRole('button')).toHaveText([
    'Everything',
    'raw.txt',
  ]);

  await editor.press('Escape');
  await expect(page.getByRole('application')).toBeFocused();
  await editor.press('Shift+A');
  const release = await editor.hold('dictionary/add');
  await release('fail');
  await expect(page.getByLabel('Word', { exact: true })).toBeFocused();
  await page.keyboard.insertText('白猫');
  await editor.press('Enter');
  await expect(page.locator(':popover-open')).toContainText('not answering');
});

test('the history names a tag, and restores the sentence as it was before a split', async ({
  open,
  studio,
  page,
}) => {
  await inOrder(open, LINES, ['tags']);
  const editor = new Editor(page);
  await editor.reads(LINES[0]);
  await editor.press('ArrowRight Space h p a l Shift+K');
  await editor.shows('白い');
  await editor.press('Shift+H');
  const rows = page.getByRole('dialog').getByRole('listitem');
  await expect(rows).toHaveText([
    /Split sentence.*白い猫が鳴く/,
    /Fields.*白い.*名詞/,
    /Cut or join/,
    /As imported/,
  ]);
  await expectAccessible(page);
  await rows.nth(2).getByRole('button', { name: 'Restore' }).click();
  await editor.shows('白い / 猫 / が / 鳴 / く');
  expect(await studio.call('sentence/get', { sentence: 1 })).toMatchObject({
    state: 'active',
    attributes: [],
  });
  await editor.press('Enter');
  await editor.reads(LINES[1]);
});
