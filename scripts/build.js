// Builds all of dist/ but the screens.
import { build } from 'esbuild';
import { buildKernels } from './kernels.js';
import { buildLibrary } from './library.js';
import { buildProgram, FOR_NODE } from './program.js';

await buildKernels();
await buildLibrary();
await build({
  ...FOR_NODE,
  entryPoints: { electron: 'electron/main.ts', workbook: 'src/formats/tables/workbook-process.ts' },
  outdir: 'dist',
  packages: 'external',
  format: 'esm',
});
await buildProgram();
