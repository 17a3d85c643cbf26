import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { removeScratch, scratch } from '../support/scratch.ts';
import { Studio } from './studio.ts';

export { expect };

export const test = base.extend({
  /** A real server's handle on a scratch folder. The test fails on any uncaught error or CSP violation. */
  studio: async ({ context }, use) => {
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error().stack));
    context.on('console', (message) => {
      if (message.type() === 'error' && !/Failed to load resource/.test(message.text()))
        errors.push(message.text());
    });
    const studio = new Studio(scratch());
    await use(studio);
    // Stopping the server fails whatever the page is still loading.
    const during = [...errors];
    await studio.stop();
    removeScratch();
    expect(during).toEqual([]);
  },
  /** Makes a project as `studio.init` does, serves it, and shows a screen. */
  open: async ({ studio, page }, use) => {
    await use(async (route, content = {}) => {
      studio.init(content);
      await studio.serve(studio.project);
      await studio.visit(page, route);
    });
  },
});

export async function expectAccessible(page) {
  // A screen's code is loaded after the shell around it.
  await page.locator('h1').first().waitFor({ state: 'attached' });
  await page.waitForFunction(() =>
    document.getAnimations().every((animation) => animation.effect.getTiming().iterations === Infinity),
  );
  // Legacy mode opens no second page, and preloading would break the CSP.
  // Describing each element that passes takes longer than the checks.
  const options = { preload: false, resultTypes: ['violations'] };
  const { violations } = await new AxeBuilder({ page }).options(options).setLegacyMode().analyze();
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`),
    ),
  ).toEqual([]);
}
