import { join } from 'node:path';
import { expect, test } from './fixture.ts';
import { sidebarLink } from './pages/navigation.ts';
import { Editor } from './pages/editor.ts';

const CONTENT = { standard: 'custom', raw: ['猫が鳴く'] };

async function invite(studio, name = 'A') {
  return (await studio.call('team/invite', { name })).url;
}

test('an invitation that is tried in the lead’s browser leaves the lead’s tab as it was', async ({
  open,
  studio,
  page,
  context,
}) => {
  await open('/team', CONTENT);
  await studio.call('team/add', { name: 'A' });
  const guest = await context.newPage();
  await guest.goto(await invite(studio));
  await expect(guest.getByText('Signed in as A')).toBeVisible();

  const add = async (name) => {
    await page.getByLabel('New annotator’s name').fill(name);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('rowheader', { name, exact: true })).toBeVisible();
  };
  await add('B');
  await page.reload();
  await add('C');

  await studio.visit(page, '/team');
  await guest.reload();
  await expect(guest.getByText('Signed in as A')).toBeVisible();
  await page.getByRole('button', { name: 'Revoke the invitation of A' }).click();
  await expect(guest.getByRole('alert').first()).toContainText('Your invitation has ended');
  await guest.reload();
  await expect(guest.getByRole('alert')).toContainText('Your invitation has ended');
  await expect(guest.getByRole('navigation')).toHaveCount(0);
});

test('the printed address signs the lead in again after the browser has lost its cookies', async ({
  open,
  studio,
  page,
  context,
}) => {
  await open('/team', CONTENT);
  await sidebarLink(page, 'Team').waitFor();
  await page.close();
  await context.clearCookies();
  const again = await context.newPage();
  const response = await studio.visit(again, '/team');
  expect(response.headers()['cache-control']).toBe('no-store');
  await sidebarLink(again, 'Team').waitFor();
  await again.reload();
  await expect(sidebarLink(again, 'Team')).toBeVisible();
});

test('while the lead has another project open, an annotator is told so, and then goes on', async ({
  studio,
  page,
}) => {
  studio.init(CONTENT);
  await studio.serve(studio.project);
  await studio.call('team/add', { name: 'A' });
  await page.goto(await invite(studio));
  const editor = new Editor(page);
  await editor.words.waitFor();

  await studio.call('projects/create', { path: join(studio.folder, 'other'), standard: 'custom' });
  await expect(page.getByRole('alert').first()).toContainText('The lead has closed this project for now');
  await studio.call('projects/open', { path: studio.project });
  await expect(page.getByRole('alert')).toHaveCount(0);
  await expect(editor.words).toBeVisible();

  studio.cli('backup', studio.project);
  await editor.press('Space');
  await editor.saved();
  const [backup] = await studio.call('backups/list');
  await studio.call('backups/restore', { path: backup.path });
  await expect(page).toHaveTitle(/restored/);
  await expect(editor.cursor).toContainText('suggested');
  await expect(page.getByRole('alert')).toHaveCount(0);

  await studio.call('projects/open', { path: join(studio.folder, 'other.kireme') });
  await page.reload();
  await expect(page.getByText('The lead has closed this project for now')).toBeVisible();
});
