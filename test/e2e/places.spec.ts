import { SENTENCES } from '../support/sentences.ts';
import { expect, test } from './fixture.ts';
import { Editor } from './pages/editor.ts';

const button = (page, name) => page.getByRole('button', { name, exact: true });

test('a leak check follows a new deal, and shares must add up to 100', async ({ studio, page }) => {
  studio.init({ standard: 'custom', gold: [...SENTENCES.slice(0, 20), ...SENTENCES.slice(0, 20)] });
  await studio.serve(studio.project);
  await studio.visit(page, '/splits');
  await button(page, 'Check').click();
  const clear = page.getByText('No gold sentence stands in two splits.');
  await expect(clear).toBeVisible();

  await page.getByLabel('dev %').fill('20');
  await page.getByLabel('test %').fill('20');
  await button(page, 'See what would change…').click();
  await expect(page.getByRole('alert')).toContainText('add up to 120%');
  await page.reload();
  await expect(page.getByLabel('test %')).toHaveValue('20');
  await expect(clear).toBeVisible();
  await page.getByLabel('train %').fill('60');
  await button(page, 'See what would change…').click();
  await button(page, 'Deal').click();
  await expect(page.getByRole('cell', { name: 'Equal' }).first()).toBeVisible();
  await expect(clear).toHaveCount(0);
});

test('Evaluate keeps its place in the errors over Back and a reload', async ({ studio, page }) => {
  studio.init();
  // Gold that joins each pair of words gives the starter many errors.
  const lines = SENTENCES.slice(0, 40).map((line) => line.replace(/(\S+) (\S+)/g, '$1$2'));
  const file = studio.write('dev.txt', lines.join('\n'));
  studio.cli('import', studio.project, file, '--format', 'words', '--as', 'gold', '--split', 'dev');
  await studio.serve(studio.project);
  await studio.visit(page, '/evaluate');
  await button(page, 'Show more').click();
  const link = page.locator('tbody a').nth(45);
  await link.scrollIntoViewIfNeeded();
  const text = await link.textContent();
  await link.click();
  await expect(page).toHaveURL(/annotate/);
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await expect(link).toHaveText(text);
    await expect(link).toBeInViewport();
  }
});

test('a tick on Assign outlasts a new name, and ends with the invitation', async ({ open, studio, page }) => {
  await open('/team', { standard: 'custom', raw: ['猫が鳴く'] });
  for (const name of ['A', 'B']) await studio.call('team/add', { name });
  await studio.call('team/invite', { name: 'B' });
  const tick = (name) => page.getByRole('checkbox', { name, exact: true });
  await tick('A').uncheck();
  await tick('B').uncheck();
  await tick('B').check();
  await studio.call('team/rename', { name: 'A', to: 'C' });
  await studio.call('team/revoke', { name: 'B' });
  await expect(tick('C')).not.toBeChecked();
  await expect(tick('B')).not.toBeChecked();
  await studio.call('team/invite', { name: 'B' });
  await expect(tick('B')).toBeChecked();
});

test('a held Enter presses once, and a second press waits for the first', async ({ open, studio, page }) => {
  await open('/team', { standard: 'custom' });
  await studio.call('team/add', { name: 'A' });
  // The same button invites and revokes.
  await button(page, 'Invite A').focus();
  const release = await new Editor(page).hold('team/invite');
  let invitations = 0;
  page.on('request', (request) => (invitations += +request.url().endsWith('team/invite')));
  await page.keyboard.press('Enter');
  await page.keyboard.down('Enter');
  release();
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(button(page, 'Revoke the invitation of A')).toBeFocused();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  expect(await button(page, 'Revoke the invitation of A').getAttribute('aria-disabled')).toBeNull();
  expect(invitations).toBe(1);
  expect((await studio.call('team/list')).people[1].invitedAt).not.toBeNull();
});
