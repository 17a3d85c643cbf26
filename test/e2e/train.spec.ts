import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { HELD_OUT, TRAIN } from '../support/sentences.ts';
import { expect, expectAccessible, test } from './fixture.ts';

const gold = ['猫 が 鳴く', '犬 が 走る', '鳥 は 空 を 飛ぶ', '魚 は 海 を 泳ぐ'];

const unfold = (page) => page.getByText('Train with your own settings').click();

test('trains by keyboard, draws the curve, and keeps the run', async ({ open, page }) => {
  await open('/models', { gold, standard: 'custom' });
  await page.getByRole('button', { name: 'Start training' }).press('Enter');
  await expect(page.getByText('Run 1 finished')).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('row', { name: /Run 1/ })).toContainText('In use');
  await expect(page.getByRole('heading', { name: 'In use: Run 1' })).toBeVisible();
  await expect(page.getByRole('navigation', { name: 'Screens' }).getByRole('listitem')).toHaveCount(10);
  await page.getByRole('button', { name: 'Run 1', exact: true }).press('Enter');
  await page.getByLabel('Show as a table: Loss').press('Enter');
  await expect(page.getByRole('group', { name: 'Loss' }).getByRole('row').nth(2)).toBeVisible();
  await expectAccessible(page);
});

test('queues a run behind another, cancels one, and shows why one failed', async ({ open, page, studio }) => {
  await page.setViewportSize({ width: 1000, height: 560 });
  await open('/models', { gold: TRAIN, standard: 'custom' });
  await unfold(page);
  await page.getByText('Dictionaries, θ').click();
  await page.getByLabel('Epochs').fill('9000');
  await page.getByLabel('Epochs').press('Enter');
  await expect(page.getByText(/Epoch .* of 9,000 on/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('button', { name: 'Cancel training' })).toBeInViewport();
  await expect(page.getByRole('row', { name: /Run 1/ })).toContainText('Running');
  await page.getByRole('button', { name: 'Add to the queue' }).click();
  await expect(page.getByRole('button', { name: 'Remove from the queue' })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Cancel training' }).click();
  await expect(page.getByRole('row', { name: /Run 1/ })).toContainText('Cancelled');
  const second = async () => (await studio.call('jobs/list')).filter(({ task }) => task === 'train')[1];
  const trainer = async () => (await second()).training.find(({ type }) => type === 'start')?.pid;
  await expect.poll(trainer, { timeout: 60_000 }).toBeDefined();
  process.kill(await trainer(), 'SIGKILL');
  await expect(page.getByRole('alert')).toContainText('The trainer stopped');
  await page.reload();
  await expect(page.getByRole('row', { name: /The trainer stopped/ })).toBeVisible();
});

test('holds back a worse model, uses it when asked, and rolls back, exports and deletes', async ({
  page,
  studio,
}) => {
  const lines = [...HELD_OUT.slice(0, 40), ...TRAIN.slice(0, 100)];
  studio.init({ gold: lines.slice(40).map((line) => [...line.replaceAll(' ', '')].join(' ')) });
  studio.cli(
    'import',
    studio.project,
    studio.write('dev.txt', lines.slice(0, 40).join('\n')),
    '--split',
    'dev',
  );
  await studio.serve(studio.project);
  await studio.visit(page, '/models');
  await page.getByRole('button', { name: 'Start training' }).click();
  const run = page.getByRole('row', { name: /^Run 1/ });
  await expect(run).toContainText('Held back', { timeout: 60_000 });
  const [{ record }] = await studio.call('runs/list');
  const figure = (label) => page.getByText(label, { exact: true }).locator('..');
  await expect(figure('Before: The starter model')).toContainText(record.before.dev.f1.toFixed(2));
  await expect(figure('After: Run 1')).toContainText(record.dev.f1.toFixed(2));
  await expect(run).toContainText(record.dev.f1.toFixed(2));
  await expectAccessible(page);
  await studio.visit(page, '/overview');
  const curve = page.getByRole('figure', { name: 'Dev F1, run by run' });
  await expect(curve).toContainText(new RegExp(`Held back\\s*${record.dev.f1.toFixed(2)}`));
  await expect(curve).toContainText(new RegExp(`Starter\\s*${record.before.dev.f1.toFixed(2)}`));
  await studio.visit(page, '/models');
  await page.getByRole('status').getByRole('button', { name: 'Use it anyway' }).click();
  await expect(run).toContainText('In use');
  await expect(page.getByText('It scores no higher on dev')).toBeVisible();
  await page.getByRole('button', { name: /Roll back/ }).click();
  await expect(page.getByText('In use: The starter model')).toBeVisible();

  const exporter = run.getByRole('button', { name: /Export/ });
  await exporter.click();
  await page.getByLabel('File name').press('Enter');
  await expect(page.getByText(/Saved .*試験-1\.kmodel/)).toBeVisible();
  await expect(page.getByRole('status').filter({ hasText: 'Weigh the terms' })).toContainText('KWDLC');
  await expect(exporter).toBeFocused();
  await exporter.click();
  await page.getByLabel('File name').press('Enter');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('already exists');
  await page.keyboard.press('Escape');

  await run.getByRole('button', { name: /Delete/ }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(run).toContainText('Model deleted');
  await page.getByRole('button', { name: 'Import a model' }).click();
  const path = page.getByRole('textbox', { name: 'Path' });
  await expect(path).not.toBeEmpty();
  await path.fill(join(studio.folder, '試験-1.kmodel'));
  await path.press('Enter');
  await expect(page.getByRole('row', { name: /^Run 2/ })).toContainText('Imported');
});

test('says what auto takes, and is pointed at a binding that the user installed', async ({
  open,
  page,
  studio,
}) => {
  await open('/models', { gold, standard: 'custom' });
  await unfold(page);
  await expect(page.getByText(/^It takes .*wasm/)).toBeVisible({ timeout: 60_000 });
  await page.getByRole('combobox', { name: 'Back end' }).selectOption('cuda');
  const field = page.getByRole('textbox', { name: 'Folder with your own' });
  await field.fill(studio.folder);
  await field.press('Enter');
  await expect(page.getByText('Neither tfjs-node nor tfjs-node-gpu')).toBeVisible();

  const binding = join('node_modules', '@tensorflow', 'tfjs-node-gpu');
  mkdirSync(join(studio.folder, binding), { recursive: true });
  studio.write(join(binding, 'index.js'), 'throw new Error("my own copy")');
  await page.getByRole('button', { name: 'Use this folder' }).click();
  await expect(page.getByText('my own copy')).toBeVisible({ timeout: 60_000 });
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Forget the folder' }).click();
  await expect(page.getByText('my own copy')).toBeHidden({ timeout: 60_000 });
  expect(await studio.call('runs/list')).toEqual([]);
});

test('the form follows the preset, survives a reload, points at a bad value, and starts one run', async ({
  open,
  page,
  studio,
}) => {
  await open('/models', { gold, standard: 'custom' });
  await unfold(page);
  const fold = page.getByText('Dictionaries, θ');
  await fold.click();
  await page.getByLabel('Preset').selectOption('lstm');
  await page.getByLabel('Layer width').fill('32');
  await page.getByLabel('Preset').selectOption('paper');
  await expect(page.getByLabel('Layer width')).toBeHidden();
  await expect(page.getByRole('button', { name: 'Add a dictionary' })).toBeHidden();
  await page.getByLabel('Character embedding').fill('10');
  await page.getByLabel('θ (UNK scaling)').fill('7');
  await page.reload();
  await expect(page.getByLabel('Character embedding')).toHaveValue('10');
  await expectAccessible(page);

  await fold.click();
  await page.getByRole('button', { name: 'Train with these settings' }).click();
  await expect(page.getByLabel('θ (UNK scaling)')).toBeFocused();
  await page.getByLabel('θ (UNK scaling)').fill('0.1');
  await page.getByRole('button', { name: 'Train with these settings' }).dblclick();
  await expect(page.getByText('Run 1 finished')).toBeVisible({ timeout: 60_000 });
  expect((await studio.call('jobs/list')).filter(({ task }) => task === 'train')).toHaveLength(1);
  const [{ record }] = await studio.call('runs/list');
  expect(record.settings).toMatchObject({ preset: 'paper', characterWidth: 10, theta: 0.1 });
});

test('says why a queued run could not start, and shows a cancel rather than the run before', async ({
  open,
  page,
  studio,
}) => {
  await open('/models', { gold, standard: 'custom' });
  studio.cli(
    'import',
    studio.project,
    studio.write('dev.txt', '猫 が 鳴く'),
    '--as',
    'gold',
    '--split',
    'dev',
  );
  const long = await studio.call('train/start', { epochs: 9000, preset: 'accurate' });
  await studio.call('train/start', { dictionaries: ['ない.csv'], search: 'theta' });
  await studio.call('train/start', { epochs: 1 });
  await page.reload();
  await expect(page.getByText('ない.csv · Search: θ')).toBeVisible();
  await studio.call('jobs/cancel', { job: long.id });
  await expect(page.getByText(/Run \d finished/)).toBeVisible({ timeout: 60_000 });
  await expect(page.getByRole('alert')).toContainText(/ない\.csv.*no such file/);

  const next = await studio.call('train/start', { epochs: 9000, preset: 'accurate' });
  await studio.call('jobs/cancel', { job: next.id });
  await expect(page.getByText('Training was cancelled')).toBeVisible({ timeout: 60_000 });
  await expect(page.getByText(/Run \d finished/)).toBeHidden();
});

test('resumes a run that was killed on the command line', async ({ open, page, studio }) => {
  await open('/models', { gold: TRAIN, standard: 'custom' });
  const command = studio.spawn('train', studio.project, '--epochs', '9000', '--checkpoint-seconds', '0');
  const isSaved = () => readdirSync(studio.folder).some((name) => name.endsWith('.checkpoint'));
  await expect.poll(isSaved, { timeout: 60_000, intervals: [20] }).toBe(true);
  command.kill('SIGKILL');
  await once(command, 'exit');
  await page.reload();
  await expect(page.getByRole('row', { name: /^Run 1/ })).toContainText('Failed');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Resume' }).dblclick();
  await expect(page.getByText('Resuming from the checkpoint')).toBeVisible({ timeout: 60_000 });
  await page.getByRole('button', { name: 'Cancel training' }).click();
  await expect(page.getByRole('row', { name: /^Run 2/ })).toContainText('Cancelled', { timeout: 60_000 });
  await page.getByRole('button', { name: 'Delete the checkpoint of run 2' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Resume' })).toHaveCount(0);
  expect(isSaved()).toBe(false);
});
