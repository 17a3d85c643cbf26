import { HELD_OUT, TRAIN, withParticlesJoined } from '../support/sentences.ts';
import { expect, expectAccessible, test } from './fixture.ts';

const raw = (lines) => lines.map((line) => line.replaceAll(' ', ''));

test('the finish line leads to dev while that is short', async ({ page, studio }) => {
  studio.init({ raw: raw(TRAIN) });
  const dev = studio.write('dev.txt', raw(HELD_OUT).join('\n'));
  studio.cli('import', studio.project, dev, '--format', 'raw', '--split', 'dev');
  await studio.serve(studio.project);
  await studio.visit(page, '/overview');
  await expect(page.getByText('only a rough guess')).toBeVisible();
  await page.getByRole('link', { name: /^Annotate dev: about \d+ more/ }).click();
  await expect(page).toHaveURL(/annotate\?mode=sentence&split=dev/);
});

test('the lead sets a target, and sees what it takes and when it is met', async ({ open, page }) => {
  await open('/overview', { raw: raw(HELD_OUT), gold: TRAIN.map(withParticlesJoined) });
  await expect(page.getByText(/^90% interval: \d+ to \d+/)).toBeVisible();
  const target = page.getByLabel('Target F1');
  await target.fill('99.5');
  await target.press('Enter');
  await expect(page.getByText(/Reaching 99.5 should take about \d+ questions/)).toBeVisible();
  await expectAccessible(page);
  await page.reload();
  await expect(target).toHaveValue('99.5');
  await target.fill('80');
  await target.press('Enter');
  await expect(page.getByText('The target is reached')).toBeVisible();
});
