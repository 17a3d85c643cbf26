// Bundles every Node entry point into dist/.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import { buildKernels } from './kernels.js';
import { buildLibrary } from './library.js';

const ENTRIES = {
  cli: 'src/cli/main.ts',
  job: 'src/studio/session/process.ts',
  electron: 'electron/main.ts',
  search: 'src/studio/search/worker.ts',
  'rank-thread': 'src/studio/queue/rank-thread.ts',
  trainer: 'src/training/process.ts',
  prober: 'src/training/backends/prober.ts',
  'segment-worker': 'src/studio/segment/worker.ts',
  workbook: 'src/formats/tables/workbook-process.ts',
};

await buildKernels();
await buildLibrary();
rmSync('dist/chunks', { recursive: true, force: true });
await build({
  entryPoints: ENTRIES,
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  // Splitting keeps commands lazy: `segment` loads neither SQLite nor TensorFlow.js.
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20',
  charset: 'utf8',
  logLevel: 'warning',
});
