import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/e2e/browser.ts';
import './test/support/offline.ts';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  // These only bound a failure, so they leave room for a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: {
    launchOptions,
    locale: 'en-US',
    viewport: { width: 1360, height: 860 },
    actionTimeout: 60_000,
    permissions: ['clipboard-read', 'clipboard-write'],
  },
});
