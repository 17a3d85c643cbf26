import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/e2e/browser.ts';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  reporter: 'list',
  use: { launchOptions, locale: 'en-US', viewport: { width: 1360, height: 860 }, actionTimeout: 20_000 },
});
