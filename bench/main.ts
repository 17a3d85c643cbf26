// npm run bench -- CORPORA [SUITE [ARGS...]]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';

const suites = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith('.ts') && name !== 'main.ts' && name !== 'measure.ts')
  .map((name) => name.slice(0, -3));
const [corpora, suite = 'speed', ...args] = process.argv.slice(2);

if (!corpora || !suites.includes(suite)) {
  console.error(`Usage: npm run bench -- CORPORA [${suites.join('|')}]\nSee docs/benchmarks.md.`);
  process.exit(1);
}
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}`);
const { run } = await import(`./${suite}.ts`);
await run(resolve(corpora), args);
