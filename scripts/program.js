// Bundles what runs on Node into one script, with a small file for each entry that starts it. See src/start.ts.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const ENTRIES = {
  cli: 'src/cli/main.ts',
  job: 'src/studio/session/process.ts',
  search: 'src/studio/search/worker.ts',
  'rank-thread': 'src/studio/queue/rank-thread.ts',
  trainer: 'src/training/process.ts',
  prober: 'src/training/backends/prober.ts',
  'segment-worker': 'src/studio/segment/worker.ts',
};

/** These are ES modules, so `require` does not load them on every Node. */
const IMPORTED = ['open', 'webgpu'];
/** These have files of their own beside their code, or must be the copy that a binding uses. */
const REQUIRED = ['better-sqlite3', '@tensorflow/*'];

export const FOR_NODE = { bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

async function bundle() {
  // A module runs only when it is imported, so `segment` loads neither SQLite nor TensorFlow.js.
  const loaders = Object.entries(ENTRIES).map(([name, path]) => `'${name}': () => import('./${path}')`);
  const { outputFiles } = await build({
    ...FOR_NODE,
    stdin: { contents: `module.exports = { ${loaders.join()} };`, resolveDir: '.' },
    format: 'cjs',
    external: [...IMPORTED, ...REQUIRED],
    define: { 'import.meta.url': 'programUrl' },
    supported: { 'dynamic-import': false },
    write: false,
  });
  return IMPORTED.reduce(
    (code, name) => code.replaceAll(`__toESM(require("${name}"), 1)`, `importPackage("${name}")`),
    outputFiles[0].text,
  );
}

/** esbuild leaves regular expressions as they are, and Node reads a script of ASCII several times faster. */
const inAscii = (code) =>
  code.replace(/[\u0080-\uffff]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

export async function buildProgram() {
  const code = inAscii(await bundle());
  rmSync('dist/program', { recursive: true, force: true });
  mkdirSync('dist/program');
  writeFileSync(
    'dist/program/source.js',
    `(function (require, importPackage, programUrl) { 'use strict'; const module = {};\n${code}\nreturn module.exports; })`,
  );
  await build({ ...FOR_NODE, entryPoints: ['src/start.ts'], outdir: 'dist', format: 'esm' });
  const { COMPILED, readProgram } = await import('../dist/start.js');
  writeFileSync(COMPILED, readProgram().createCachedData());
  for (const name of Object.keys(ENTRIES)) {
    const starter = `#!/usr/bin/env node\nimport { start } from './start.js';\n\nawait start('${name}');\n`;
    writeFileSync(`dist/${name}.js`, starter, { mode: 0o755 });
  }
}
