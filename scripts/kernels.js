// Compiles each room's AssemblyScript into a module that holds the WebAssembly as text, so that a bundle needs no
// second file. The model's is the engine, which other hosts take from dist/engine.wasm.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const OPTIONS = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--use', 'abort='];
const CACHE = 'node_modules/.cache/kernels';
const TABLES = 'src/model/assembly/base/unicode.generated.ts';
const TABLE_SOURCES = ['scripts/unicode-tables.ts', 'src/text/radicals.ts'];

const read = (path) => readFileSync(path, 'utf8');
const versionOf = (name) => JSON.parse(read(`node_modules/${name}/package.json`)).version;
const hashOf = (inputs) => createHash('sha256').update(JSON.stringify(inputs)).digest('hex');

/** Compiling takes seconds, so results are kept under a hash of all that they depend on. */
async function cached(inputs, make) {
  const path = join(CACHE, hashOf(inputs));
  if (!existsSync(path)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(`${path}.${process.pid}`, await make());
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

function writeIfChanged(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path) || !readFileSync(path).equals(Buffer.from(content))) writeFileSync(path, content);
}

/**
 * The arithmetic that lies directly in an `assembly` folder is always inlined, and in the folders below the optimiser
 * decides. Decorators on functions are not TypeScript, so the linter and formatter could not read the sources with them.
 */
const sourceOf = (path) =>
  /assembly[\\/][^\\/]+$/.test(path)
    ? read(path).replace(/^(export )?function /gm, '@inline $&')
    : read(path);

/** A file's source, and those of all that it imports. */
function sourcesFrom(path, sources = new Map()) {
  if (sources.has(path)) return sources;
  sources.set(path, sourceOf(path));
  for (const [, name] of sources.get(path).matchAll(/ from '(\.[^']*)'/g))
    sourcesFrom(join(dirname(path), `${name}.ts`), sources);
  return sources;
}

async function compile(entry) {
  const { default: asc } = await import('assemblyscript/asc');
  let wasm;
  const { error } = await asc.main([entry, '--outFile', 'kernel.wasm', ...OPTIONS], {
    stderr: process.stderr,
    readFile: (name) => (existsSync(name) ? sourceOf(name) : null),
    writeFile: (_name, bytes) => void (wasm = bytes),
  });
  if (error) throw error;
  return wasm;
}

const routinesOf = (wasm) =>
  WebAssembly.Module.exports(new WebAssembly.Module(wasm)).flatMap(({ kind, name }) =>
    kind === 'function' ? name : [],
  );

/** The routines' names become types, so that a call of one that is gone does not type-check. */
function writeModule(room, wasm, types) {
  const lines = Object.entries(types).map(
    ([type, names]) => `export type ${type} = '${names.join("' | '")}';\n`,
  );
  writeIfChanged(
    `${room}/kernel.generated.ts`,
    `${lines.join('')}export const WASM: string = '${wasm.toString('base64')}';\n`,
  );
}

function buildKernel(room) {
  const entry = `${room}/assembly/index.ts`;
  return cached([OPTIONS, versionOf('assemblyscript'), [...sourcesFrom(entry)]], () => compile(entry));
}

async function makeTables() {
  const { tsImport } = await import('tsx/esm/api');
  return (await tsImport('./unicode-tables.ts', import.meta.url)).unicodeTables();
}

export async function buildKernels() {
  const versions = [process.versions.unicode, versionOf('unicode-segmenter')];
  writeIfChanged(TABLES, await cached([TABLE_SOURCES.map(read), versions], makeTables));
  const [engine, training] = [await buildKernel('src/model'), await buildKernel('src/training')];
  const [own, trainers] = [engine, training].map(routinesOf);
  writeModule('src/model', engine, {
    RoutineName: own,
    CommonName: own.filter((name) => trainers.includes(name)),
  });
  writeModule('src/training', training, { RoutineName: trainers });
  writeIfChanged('dist/engine.wasm', engine);
}

/** Of the engine's source. It leaves out the Unicode tables, which differ from one Node to the next. */
export function engineFingerprint() {
  const sources = sourcesFrom(join('src', 'model', 'assembly', 'index.ts'));
  sources.delete(join(TABLES));
  return hashOf([OPTIONS, TABLE_SOURCES.map(read), [...sources.values()]]);
}
