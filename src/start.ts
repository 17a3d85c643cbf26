// Starts one entry of the bundled program. Every command, job and thread pays for this, and loading the same code as
// some hundred modules took longer than most of them work. So it is one script, which the build has also compiled.
import { createRequire } from 'node:module';
import type * as Fs from 'node:fs';
import type * as Vm from 'node:vm';

// An `import` of these would also load all that they offer lazily.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require('node:fs') as typeof Fs;
const { Script } = require('node:vm') as typeof Vm;

type Program = (
  require: NodeJS.Require,
  importPackage: (name: string) => Promise<unknown>,
  url: string,
) => Record<string, () => Promise<unknown>>;

/** Another Node finds none, and compiles the script itself. */
export const COMPILED = new URL(
  `program/${process.version}-${process.platform}-${process.arch}.bin`,
  import.meta.url,
);

export function readProgram(): Vm.Script {
  const filename = require.resolve('./program/source.js');
  const cachedData = existsSync(COMPILED) ? readFileSync(COMPILED) : undefined;
  return new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
}

export function start(entry: string): Promise<unknown> {
  const program = readProgram().runInThisContext() as Program;
  return program(require, (name) => import(name), import.meta.url)[entry]();
}
