import { defineConfig } from '@playwright/test';
import { launchOptions } from './test/e2e/browser.ts';
import { WORKERS } from './test/support/machine.ts';

export default defineConfig({
  testDir: 'test/e2e',
  testMatch: '*.spec.ts',
  workers: WORKERS,
  // These only bound a failure, so they leave room for a busy machine.
  timeout: 300_000,
  expect: { timeout: 60_000 },
  reporter: 'list',
  use: {
    launchOptions,
    locale: 'en-US',
    // With no GPU, a moving progress bar takes the processor from the job that it stands for.
    contextOptions: { reducedMotion: 'reduce' },
    viewport: { width: 1360, height: 860 },
    actionTimeout: 60_000,
    permissions: ['clipboard-read', 'clipboard-write'],
  },
});
