import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { WORKERS } from './test/support/machine.ts';

const files = readdirSync('test', { recursive: true })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts') && !path.startsWith('test/package/'));

/** Loading the product anew takes longer than most files' tests, so only those that replace a module get their own. */
const replacesModule = (path) => readFileSync(path, 'utf8').includes('vi.mock(');

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: WORKERS,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: { name: 'shared', isolate: false, include: files.filter((path) => !replacesModule(path)) },
      },
      { extends: true, test: { name: 'apart', include: files.filter(replacesModule) } },
    ],
  },
});
