// Starts an installed app as a user would, sandbox and fuses included, and uses its window: node smoke.js EXECUTABLE
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { chromium, expect as quickly } from '@playwright/test';

const PORT = 9333;
const expect = quickly.configure({ timeout: 180_000 });
const env = { ...process.env, KIREME_HOME: mkdtempSync(join(tmpdir(), 'kireme 試験-')) };
const start = (...args) => spawn(resolve(process.argv[2]), args, { env, stdio: 'inherit' });

// Playwright's own launcher would turn the sandbox off, and needs the inspector, which is fused off.
const app = start(`--remote-debugging-port=${PORT}`, '--lang=en-US');
process.on('exit', () => app.kill());
let browser;
await expect(async () => (browser = await chromium.connectOverCDP(`http://127.0.0.1:${PORT}`))).toPass({
  timeout: 180_000,
});
const [context] = browser.contexts();
const page = context.pages()[0] ?? (await context.waitForEvent('page'));
page.setDefaultTimeout(180_000);

await page
  .getByRole('button', { name: /sample/i })
  .first()
  .click();
const words = page.getByTestId('words');
const first = await words.textContent();
await page.keyboard.press('Enter');
await expect(words).not.toHaveText(first);
await expect(page.getByTestId('saving')).toHaveText('Saved');
expect(await page.evaluate(() => typeof require)).toBe('undefined');

// A second start hands over and ends. Training then needs files that it must have left alone.
expect((await once(start(), 'exit'))[0]).toBe(0);
await page.getByRole('link', { name: 'Models' }).first().click();
await page.getByRole('button', { name: 'Start training' }).click();
await expect(page.getByText(/Run \d+ finished/)).toBeVisible();

const ended = once(app, 'exit');
await page.close();
await ended;
console.log('The window opened, saved a sentence, outlived a second start, trained and closed.');
