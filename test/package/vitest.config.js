import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/package/*.test.ts'],
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 1_200_000,
    hookTimeout: 300_000,
  },
});
