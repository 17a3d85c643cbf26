import { expect, test } from '@playwright/test';
import { packagePath } from '../../src/package.ts';

const PAGE = `<!doctype html><meta charset="utf-8"><output></output>
<script type="module">
  import { loadModel } from './index.js';
  const model = await loadModel(await (await fetch('juman.kmodel')).arrayBuffer());
  const words = model.segment('𩸽を食べた');
  document.querySelector('output').textContent = words.map((w) => [w.text, w.start, w.margin > 0]).join(' ');
</script>`;

const FILES = {
  '/': { body: PAGE, contentType: 'text/html' },
  '/index.js': { path: packagePath('dist', 'index.js') },
  '/juman.kmodel': { path: packagePath('models', 'juman.kmodel') },
};

test('the library segments in a browser, from two files', async ({ page }) => {
  // Every request is answered here, so nothing reaches a network.
  await page.route('**/*', (route) =>
    route.fulfill(FILES[new URL(route.request().url()).pathname] ?? { status: 404 }),
  );
  await page.goto('http://library.test/');
  await expect(page.locator('output')).toHaveText('𩸽,0,true を,1,true 食べた,2,true');
});
