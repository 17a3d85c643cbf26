// Launches the real window, where Electron's binary is at hand: node test/package/smoke.js [PACKAGED_EXECUTABLE]
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, expect } from '@playwright/test';

const [executablePath] = process.argv.slice(2);
const app = await _electron.launch({
  executablePath,
  args: [...(executablePath ? [] : ['dist/electron.js']), '--lang=en-US'],
  env: { ...process.env, KIREME_HOME: mkdtempSync(join(tmpdir(), 'kireme 試験-')) },
});
try {
  const page = await app.firstWindow();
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
  console.log('The window opened, and saved a sentence.');
} finally {
  await app.close();
}
