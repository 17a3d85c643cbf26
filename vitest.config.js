import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { WORKERS } from './test/support/machine.ts';

const files = readdirSync('test', { recursive: true })
  .map((name) => `test/${name.replaceAll('\\', '/')}`)
  .filter((path) => path.endsWith('.test.ts') && !path.startsWith('test/package/'));

/** A mocked module, and what TensorFlow.js and the trainer keep in memory, would reach the next file. */
const LEAVES_TRACES = /vi\.mock\(|@tensorflow\/tfjs-core|trainHere|training\/rows/;
/** Loading the product anew takes longer than most files' tests, so the others share one copy. */
const runsApart = (path) => LEAVES_TRACES.test(readFileSync(path, 'utf8'));

export default defineConfig({
  test: {
    setupFiles: ['test/support/setup.ts'],
    // These only bound a failure, so they leave room for a busy machine.
    testTimeout: 300_000,
    hookTimeout: 300_000,
    maxWorkers: WORKERS,
    unstubEnvs: true,
    projects: [
      {
        extends: true,
        test: { name: 'shared', isolate: false, include: files.filter((path) => !runsApart(path)) },
      },
      { extends: true, test: { name: 'apart', include: files.filter(runsApart) } },
    ],
  },
});
