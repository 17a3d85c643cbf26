import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { openProject } from '../../src/project/open.ts';
import { asFile, asRaw, madeUpLines } from '../support/studio.ts';
import { expect, expectAccessible, test } from './fixture.ts';
import { Editor } from './pages/editor.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function drop(page, files) {
  await expect(page.getByText('Drop files or a folder here')).toBeVisible();
  const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    window.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, entries);
}

async function choose(page, path) {
  await button(page, 'Find a file or folder…').click();
  await expect(page.getByLabel('Path')).not.toBeEmpty();
  await page.getByLabel('Path').fill(path);
  await page.keyboard.press('Enter');
}

test('a dropped file is previewed, corrected, imported, undone and brought back', async ({
  open,
  page,
  studio,
}) => {
  await open('/import');
  await drop(page, {
    '日誌.txt': iconv.encode('髙値①が出た。<img src=x onerror=alert(1)>も文だ。\r\n', 'cp932'),
  });
  await expect(page.getByLabel('Encoding')).toContainText('cp932 (automatic)');
  await expect(page.getByRole('list', { name: 'The first sentences' }).getByRole('listitem')).toHaveCount(2);
  await page.getByRole('combobox', { name: 'Sentences' }).selectOption('lines');
  await expect(page.getByRole('list', { name: 'The first sentences' }).getByRole('listitem')).toHaveText([
    /^髙値①が出た。<img/,
  ]);
  await expectAccessible(page);
  await button(page, 'Import').click();
  await expect(page.getByText('Added 1 sentence ')).toBeVisible();

  const { own } = await studio.call('sentence/get', { sentence: 1 });
  await studio.call('edit/save', {
    uid: 'later-work',
    sentence: 1,
    action: 'decide',
    base: own,
    gaps: `-${own.slice(1)}`,
  });
  await button(page, 'Undo').click();
  await expect(page.getByRole('dialog')).toContainText('worked on since');
  await button(page, 'Undo anyway').click();
  await expect(page.getByRole('row', { name: /日誌.txt Undone/ })).toBeVisible();
  await button(page, 'Bring back').click();
  await expect(button(page, 'Undo')).toBeVisible();
  expect((await studio.call('sentence/get', { sentence: 1 })).own[0]).toBe('-');
});

test('errors are listed by file and line, and the rest can be taken', async ({ open, page }) => {
  await open('/import');
  await drop(page, {
    'a.jsonl': '{"text":"猫だ","words":["猫","だ"]}\n{"text":"犬だ","words":["猿"]}\n',
    'b.txt': '雨が降る。\n',
  });
  await expect(page.getByRole('list', { name: 'Errors' })).toHaveText(/^a\.jsonl:2 /);
  await expectAccessible(page);
  await button(page, 'Import the rest').click();
  await expect(page.getByRole('row', { name: /a\.jsonl, b\.txt Gold/ })).toBeVisible();
});

test('each group of like files is asked about and corrected by itself, and a reload keeps the answers', async ({
  open,
  page,
}) => {
  await open('/import');
  await drop(page, {
    'survey.csv': '部署,ご意見\n総務,待ち時間が長い。\n経理,特になし\n',
    'memo.txt': '売上は1,200円だった。\n',
    'cut.txt': asFile(madeUpLines(5)),
    'times.txt': '10:00\t会議を始めた。\n10:30\t資料を配った。\n',
  });
  const group = (name) => page.getByRole('region', { name, exact: true });
  const first = (name) =>
    group(name).getByRole('list', { name: 'The first sentences' }).getByRole('listitem');
  await expect(group('cut.txt')).toContainText('whether a person or an analyser cut the words');
  await expect(button(page, 'Import')).toBeDisabled();
  await expectAccessible(page);
  await group('survey.csv').getByLabel('Text column').selectOption('ご意見');
  await group('cut.txt').getByLabel('Take as').selectOption('suggestion');
  await group('times.txt').getByLabel('Leave out').check();
  await page.reload();
  await expect(first('survey.csv')).toHaveText(['待ち時間が長い。', '特になし']);
  await expect(first('memo.txt')).toHaveText(['売上は1,200円だった。']);
  await button(page, 'Import').dblclick();
  await expect(page.getByText('Added 8 sentences')).toBeVisible();
  await expect(page.getByRole('row', { name: /Suggestions to correct, Raw text/ })).toHaveCount(1);
});

test('splits are dealt again after a preview, and checked for leaks', async ({ open, page, studio }) => {
  await open('/splits');
  await expect(page.getByText('Nothing to split yet')).toBeVisible();
  studio.cli(
    'import',
    studio.project,
    studio.write('a.txt', asFile([...madeUpLines(50), ...madeUpLines(50)])),
    '--as',
    'gold',
  );
  await page.getByLabel('Proportions', { exact: false }).first().selectOption('knbc');
  await page.getByLabel('Seed').fill('7');
  await button(page, 'See what would change…').click();
  await expect(page.getByRole('dialog').getByRole('row', { name: /^train/ })).toContainText('83');
  await button(page, 'Deal').click();
  await expect(page.getByRole('row', { name: 'train 83 83 0' })).toBeVisible();
  await button(page, 'Check').click();
  await expect(page.getByRole('cell', { name: 'Equal' }).first()).toBeVisible();
  await expectAccessible(page);
});

test('an export says beforehand what it leaves out, and replaces only when asked', async ({
  open,
  page,
  studio,
}) => {
  await open('/export', { gold: ['猫 が 鳴く'], raw: ['犬も鳴く。'] });
  await page.getByRole('combobox', { name: 'Format' }).selectOption('words');
  await expect(page.getByText('1 unfinished sentence is left out.')).toBeVisible();
  const out = join(studio.folder, '公開 版');
  await page.getByLabel('Folder', { exact: true }).first().fill(out);
  await button(page, 'Export').click();
  await expect(page.getByText('Wrote 1 sentence to')).toBeVisible();
  expect(readFileSync(join(out, 'train.txt'), 'utf8')).toBe('猫 が 鳴く\n');
  await button(page, 'Export').click();
  await expectAccessible(page);
  await button(page, 'Replace it').click();
  await expect(page.getByText('Wrote 1 sentence to')).toBeVisible();
});

test('a dropped folder is imported with all that lies under it', async ({ open, page, studio }) => {
  await open('/import');
  // More than the hundred entries that the browser lists at a time.
  for (let i = 0; i < 120; i++) studio.write(`資料 集/${i % 12 ? '' : '奥/'}${i}.txt`, `${i}番目の文だ。\n`);
  await page.getByText('Drop files or a folder here').waitFor();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(studio.folder, '資料 集')], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await button(page, 'Import').click();
  await expect(page.getByText('Added 120 sentences')).toBeVisible();
  await expect(page.getByRole('row', { name: /^資料 集/ })).toBeVisible();
});

test('an import is followed through a reload, is cancelled, and adds nothing', async ({
  open,
  page,
  studio,
}) => {
  await open('/import');
  await choose(page, studio.write('a.txt', asRaw(madeUpLines(3000))));
  await expect(button(page, 'Import')).toBeEnabled();
  // The import cannot end while another program holds the project.
  const { db } = openProject(studio.project);
  db.exec('BEGIN IMMEDIATE');
  await button(page, 'Import').click();
  await page.waitForFunction(() => Object.values(sessionStorage).some((kept) => kept.includes('"job"')));
  await page.reload();
  await expect(page.locator('main').getByRole('progressbar', { name: /^Importing/ })).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(page.getByText('The import was cancelled.')).toBeVisible();
  db.close();
  expect(await studio.call('sources/list')).toEqual([]);
});

test('an import that fails after its screen was left still says so', async ({ open, page, studio }) => {
  await open('/import');
  const file = studio.write('a.txt', '雨が降る。\n');
  await choose(page, file);
  const release = await new Editor(page).hold('import/start');
  await button(page, 'Import').click();
  await page.getByRole('link', { name: 'Search' }).click();
  await page.getByRole('searchbox').waitFor();
  rmSync(file);
  await release();
  await expect(page.getByRole('alert')).toContainText('a.txt');
});
