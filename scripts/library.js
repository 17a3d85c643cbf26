// Builds what `import { loadModel } from 'kireme'` loads: one file with no imports, which also runs in a browser.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';

/** The entry, and the files that its types mention. */
const TYPED = [
  'model/index',
  'model/types',
  'model/recipe-types',
  'text/calibration',
  'text/corpus',
  'text/gaps',
  'text/message',
];

export async function buildLibrary() {
  await build({
    entryPoints: ['src/model/index.ts'],
    outfile: 'dist/index.js',
    bundle: true,
    format: 'esm',
    platform: 'browser',
    target: 'es2023',
    logLevel: 'warning',
  });
  for (const name of TYPED) {
    const target = `dist/types/${name}.d.ts`;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, ts.transpileDeclaration(readFileSync(`src/${name}.ts`, 'utf8'), {}).outputText);
  }
}
