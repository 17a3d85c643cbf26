import { join } from 'node:path';
import { certificate, hasOpenssl } from '../support/certificate.ts';
import { expect, expectAccessible, test } from './fixture.ts';
import { Editor } from './pages/editor.ts';
import { go } from './pages/navigation.ts';
import { Studio } from './studio.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('a lead invites three people, who annotate blind; a ruling settles their dispute', async ({
  open,
  studio,
  page,
  browser,
}) => {
  await open('/team', { standard: 'custom', raw: ['高血圧だ'] });
  await studio.call('project/set', { key: 'learnAsYouGo', value: false });
  const editors = [];
  for (const name of ['A', 'B', '<b>C</b>']) {
    await page.getByLabel('New annotator’s name').fill(name);
    await page.keyboard.press('Enter');
    await button(page, `Invite ${name}`).press('Enter');
    const link = await page.getByLabel('Link', { exact: true }).inputValue();
    if (name === 'A') {
      await expectAccessible(page);
      await button(page, 'Copy link').click();
      await button(page, 'Copied').waitFor();
      expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
    }
    await page.keyboard.press('Escape');
    editors.push({ link, editor: new Editor(await browser.newPage({ locale: 'en-US' })) });
  }
  await page.getByLabel('Blind overlap (%)').fill('100');
  await page.getByLabel('Give the overlap to everyone').check();
  await button(page, 'Assign').press('Enter');
  await expect(page.getByText('Assigned one sentence.')).toBeVisible();

  for (const [i, { link, editor }] of editors.entries()) {
    await editor.page.goto(`${link}#/team`);
    await editor.shows('高血圧 / だ');
    await expect(editor.page.getByText('Assigned to you.')).toBeVisible();
    await expect(editor.page.getByRole('link', { name: 'Team' })).toHaveCount(0);
    if (i < 2) {
      await editor.page.mouse.click(...(await editor.pointAt(1)));
      await editor.shows('高 / 血圧 / だ');
    }
    await editor.press('Enter');
    await expect(page.getByText('1 of 1')).toHaveCount(i + 1);
  }
  await expect(page.getByRole('row', { name: 'A · B' })).toContainText('100.00');
  await expect(page.getByRole('row', { name: 'A · <b>C</b>' })).toContainText('40.00');
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Rule on one disputed gap' }).press('Enter');
  await expect(page.getByRole('checkbox', { name: 'Cut between 高 and 血' })).toBeChecked();
  await page.keyboard.press('Enter');
  await expect(page.getByText('Nothing is in dispute')).toBeVisible();
  expect((await studio.call('sentence/get', { sentence: 1 })).decided).toBe('|-|');

  await go(page, 'Team');
  await button(page, 'Revoke the invitation of A').click();
  await expect(editors[0].editor.page.getByRole('alert')).toContainText('invitation');
  for (const { editor } of editors) await editor.page.context().close();
});

test('adjudication goes by keyboard, spares unticked cases, and can be undone', async ({ studio, page }) => {
  const answers = {
    A: ['高 血圧 だ', '高 血圧 の 薬', '最 高 血圧', '天気 予報 だ'],
    B: ['高血圧 だ', '高血圧 の 薬', '最 高血圧', '天気予報 だ'],
  };
  studio.init({ standard: 'custom', raw: answers.A.map((line) => line.replaceAll(' ', '')) });
  for (const [name, lines] of Object.entries(answers))
    studio.cli(
      'import',
      studio.project,
      studio.write(`${name}.txt`, lines.join('\n')),
      '--format',
      'words',
      '--annotator',
      name,
    );
  await studio.serve(studio.project);
  await studio.visit(page, '/adjudicate');
  const gold = () =>
    Promise.all(
      [1, 2, 3, 4].map(async (sentence) => (await studio.call('sentence/get', { sentence })).decided),
    );
  const { keyboard } = page;

  await expect(button(page, 'Rule on 3 cases')).toBeDisabled();
  await expectAccessible(page);
  await page.getByRole('checkbox', { name: 'Include 最高血圧' }).press('Space');
  for (const key of ['2', 'g', 'Enter']) await keyboard.press(key);
  await expect(page.getByText('2 cases left')).toBeVisible();
  expect(await gold()).toEqual(['--|', '--||', '|?-', '-?-|']);
  expect((await studio.call('guidelines/get')).text).toContain('`高血圧`');

  await keyboard.press('j');
  await page.getByRole('checkbox', { name: 'Cut between 気 and 予' }).press('Space');
  await keyboard.press('Enter');
  await expect(page.getByText('One case left')).toBeVisible();
  expect((await gold())[3]).toBe('-|-|');
  await keyboard.press('u');
  await expect(page.getByText('2 cases left')).toBeVisible();

  const release = await new Editor(page).hold('disputes/rule');
  await expect(page.getByRole('checkbox', { name: 'Cut between 気 and 予' })).toBeVisible();
  for (const key of ['1', 'Enter', 'u']) await keyboard.press(key);
  const undone = page.waitForResponse('**/api/entry/revert');
  await release();
  await undone;
  await expect(page.getByRole('checkbox', { name: 'Cut between 気 and 予' })).toBeVisible();
  expect((await gold())[3]).toBe('-?-|');
  await page.getByRole('link', { name: 'Open in the editor' }).press('Enter');
  await expect.poll(() => new Editor(page).text()).toBe('天気予報だ');
  // The editor is still loading its panels, which would fail as the server stops.
  await page.close();
});

test('a packet goes to another Kireme, and its answers come back', async ({
  open,
  studio,
  page,
  browser,
}) => {
  await open('/packets', { standard: 'custom', raw: ['猫が鳴く'] });
  await expect(page.getByText('Nobody has work to do')).toBeVisible();
  studio.cli('team', 'add', studio.project, 'A');
  studio.cli('team', 'assign', studio.project, 'A', '--sentences', '1');
  await button(page, 'Make packet…').press('Enter');
  await page.getByLabel('File name').press('Enter');
  await expect(page.getByText(/Saved .*kpacket/)).toBeVisible();

  const other = new Studio(join(studio.write('other/.keep', ''), '..'));
  const editor = new Editor(await browser.newPage({ locale: 'en-US' }));
  const away = editor.page;
  try {
    await other.serve('--port', '0');
    await other.visit(away);
    await button(away, 'Open a packet…').click();
    await expect(away.getByLabel('Path')).not.toBeEmpty();
    await away.getByLabel('Path').fill(join(studio.folder, '試験-A-1.kpacket'));
    await away.keyboard.press('Enter');
    await editor.shows('猫 / が / 鳴 / く');
    await away.mouse.click(...(await editor.pointAt(3)));
    await editor.press('Enter');
    await go(away, 'Packets');
    await expect(away.getByText('1 of 1 sentences finished')).toBeVisible();
    await button(away, 'Save answers…').press('Enter');
    await away.getByLabel('File name').press('Enter');
    await expect(away.getByText(/Saved .*kanswers/)).toBeVisible();
  } finally {
    await away.context().close();
    await other.stop();
  }

  const merge = async (path) => {
    await page.getByLabel('Answers file').first().fill(path);
    await page.keyboard.press('Enter');
  };
  await merge(join(studio.folder, '試験-A-1.kpacket'));
  await expect(page.getByRole('alert')).toContainText('with no answers');
  const answers = join(other.folder, 'Kireme', '試験-A-1.kanswers');
  await merge(answers);
  await expect(page.getByText('Merged one answer from A.')).toBeVisible();
  await expect(page.getByRole('cell', { name: '1 of 1' })).toBeVisible();
  await expectAccessible(page);
  await merge(answers);
  await expect(page.getByText('already has all of these answers')).toBeVisible();
  expect((await studio.call('sentence/get', { sentence: 1 })).decided).toBe('||-');
});

test('over TLS, an invitation outlasts a restart and its token leaves the address bar', async ({
  studio,
  browser,
}) => {
  test.skip(!hasOpenssl, 'needs openssl to make a certificate');
  studio.init({ standard: 'custom', raw: ['猫が鳴く'] });
  studio.cli('team', 'add', studio.project, 'A');
  studio.cli('team', 'assign', studio.project, 'A', '--sentences', '1');
  const { cert, key } = certificate();
  const serve = (port) => studio.serve(studio.project, '--port', port, '--cert', cert, '--key', key);
  await serve('0');
  const editor = new Editor(await browser.newPage({ locale: 'en-US', ignoreHTTPSErrors: true }));
  await editor.page.goto(studio.cli('team', 'invite', studio.project, 'A').trim());
  await editor.words.waitFor();
  expect(editor.page.url().split('#')).toEqual([`${studio.origin}/`, expect.stringMatching(/^\/annotate/)]);

  await studio.stop();
  await serve(new URL(studio.url).port);
  await editor.page.reload();
  await editor.shows('猫 / が / 鳴 / く');
  await editor.press('Enter');
  await expect.poll(() => JSON.parse(studio.cli('team', 'list', studio.project, '--json'))[1].done).toBe(1);
  await editor.page.context().close();
});
