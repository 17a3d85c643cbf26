// Compiles each room's AssemblyScript into a module that holds the WebAssembly as text, so that a bundle needs no
// second file.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';

const ROOMS = ['src/model', 'src/training'];
const OPTIONS = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--use', 'abort='];

/** The routines' names become a type, so that a call of one that is gone does not type-check. */
function moduleOf(bytes) {
  const routines = WebAssembly.Module.exports(new WebAssembly.Module(bytes)).filter(
    ({ kind }) => kind === 'function',
  );
  return `export type RoutineName = ${routines.map(({ name }) => `'${name}'`).join(' | ')};
export const WASM: string = '${Buffer.from(bytes).toString('base64')}';
`;
}

export async function buildKernels() {
  const sources = ROOMS.flatMap((room) =>
    readdirSync(`${room}/assembly`).map((name) => `${room}/assembly/${name}`),
  );
  const changed = Math.max(...[...sources, 'scripts/kernels.js'].map((path) => statSync(path).mtimeMs));
  for (const room of ROOMS) {
    const target = `${room}/kernel.generated.ts`;
    if (existsSync(target) && statSync(target).mtimeMs > changed) continue;
    const { default: asc } = await import('assemblyscript/asc');
    const { error } = await asc.main([`${room}/assembly/index.ts`, '--outFile', 'kernel.wasm', ...OPTIONS], {
      stderr: process.stderr,
      // Decorators on functions are not TypeScript, so the linter and formatter could not read the sources with them.
      readFile: (name) =>
        existsSync(name) ? readFileSync(name, 'utf8').replace(/^(export )?function /gm, '@inline $&') : null,
      writeFile: (_name, bytes) => writeFileSync(target, moduleOf(bytes)),
    });
    if (error) throw error;
  }
}
