import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { madeUpLines } from '../support/lines.ts';
import { expect, test } from './fixture.ts';
import { Editor } from './pages/editor.ts';

/** Words that the gold lacks, so the first model has something to doubt. */
const RAW = [
  'ひげ の 船長 が 港 で 昼寝 を した 。',
  'ゆうべ 灯台 の あかり が 消えた 。',
  'かもめ は 防波堤 に ならんで いる 。',
  '朝市 で 干物 と わかめ を 買った 。',
  'おおきな 貨物 船 が ゆっくり 出て いく 。',
  '漁協 の ねこ は とても よく 眠る 。',
  'あした は 北風 が 強い らしい 。',
  'こども たち が 浜 で 貝がら を ひろう 。',
].map((line) => line.split(' '));

async function tabTo(page, target) {
  await expect(target).toBeEnabled();
  for (
    let presses = 0;
    !(await target.evaluate((element) => element === document.activeElement));
    presses++
  ) {
    expect(presses, 'Tab never reaches it').toBeLessThan(80);
    await page.keyboard.press('Tab');
  }
}

test('the whole loop runs by keyboard: import, train, correct, retrain, export', async ({ studio, page }) => {
  test.slow();
  const { keyboard } = page;
  const editor = new Editor(page);
  const activate = async (role, name, within = page) => {
    await tabTo(page, within.getByRole(role, { name, exact: true }));
    await keyboard.press('Enter');
  };
  const fill = async (field, text) => {
    await tabTo(page, field);
    await keyboard.press('ControlOrMeta+a');
    await keyboard.insertText(text);
  };
  const choose = async (name, typed) => {
    await tabTo(page, page.getByRole('combobox', { name }));
    await keyboard.type(typed);
  };
  const go = (screen) => activate('link', screen, page.getByRole('navigation', { name: 'Screens' }));
  const bring = async (name, lines, split) => {
    await activate('button', 'Find a file or folder…');
    const path = page.getByRole('textbox', { name: 'Path' });
    await expect(path).not.toHaveValue('');
    await fill(path, studio.write(name, lines.join('\n')));
    await keyboard.press('Enter');
    await expect(page.getByRole('list', { name: 'The first sentences' })).toBeVisible();
    // Nothing in a file of words says who cut them.
    await (split ? choose(/^Split/, split) : choose('Take as', 'Gold'));
    await activate('button', 'Import');
    await expect(page.getByText(`Added ${lines.length} sentences`)).toBeVisible();
  };
  const train = async (run) => {
    await go('Models');
    await activate('button', 'Start training');
    await expect(page.getByText(`Run ${run} finished`)).toBeVisible({ timeout: 120_000 });
  };
  const queue = async () =>
    (await studio.call('queue/next', { mode: 'sentence', count: 20 })).map(({ text, margins }) => ({
      text,
      margins,
    }));

  await studio.serve();
  await studio.visit(page);
  await fill(page.getByLabel('Name'), '港');
  await tabTo(page, page.getByRole('radio', { name: /JUMAN/ }));
  await editor.press('ArrowDown ArrowDown');
  await activate('button', 'Create project');
  const gold = [...new Set(madeUpLines(120))];
  await bring('gold.txt', gold);
  await bring(
    'raw.txt',
    RAW.map((words) => words.join('')),
    'train',
  );
  await train(1);

  await go('Annotate');
  const before = await queue();
  await expect.poll(() => editor.text()).toBe(before[0].text);
  const corrected = [];
  while (corrected.length < 4) {
    const text = await editor.text();
    const words = RAW.find((other) => other.join('') === text);
    await keyboard.press('Home');
    await keyboard.type(
      words.map(({ length }) => (length > 1 ? `b${'m'.repeat(length - 2)}e` : 's')).join(''),
    );
    await editor.shows(words.join(' / '));
    await keyboard.press('Enter');
    await expect.poll(() => editor.text()).not.toBe(text);
    corrected.push(words.join(' '));
  }
  await editor.saved();

  await train(2);
  const after = await queue();
  expect(after).toHaveLength(RAW.length - corrected.length);
  expect(after).not.toEqual(before.slice(corrected.length));

  await go('Export');
  const expected = [...gold, ...corrected].sort();
  for (const format of ['kc', 'knbc', 'bccwj']) {
    const out = join(studio.folder, format);
    await fill(page.getByRole('textbox', { name: 'Folder' }), out);
    await choose('Format', format);
    await activate('button', 'Export');
    await expect(page.getByText(`Wrote ${expected.length} sentences to ${out}`)).toBeVisible();
    const again = join(studio.folder, `${format}.kireme`);
    studio.cli('init', again, '--standard', 'custom');
    studio.cli('import', again, out);
    studio.cli('export', again, '--format', 'words', '--out', `${out} again`);
    const lines = ['train', 'dev', 'test'].flatMap((split) =>
      readFileSync(join(`${out} again`, `${split}.txt`), 'utf8').split('\n'),
    );
    expect(lines.filter(Boolean).sort()).toEqual(expected);
  }
});
