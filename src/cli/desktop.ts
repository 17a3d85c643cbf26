import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { packagePath } from '../package.ts';

export const hasDisplay = (): boolean =>
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** Asking the `electron` package for its binary downloads it on first use. A child does it, to keep its failure quiet. */
function electronBinary(): string | null {
  const { status, stdout } = spawnSync(process.execPath, ['-p', 'require("electron")'], {
    cwd: packagePath(),
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: 300_000,
  });
  return status === 0 ? stdout.trim().split('\n').at(-1)! : null;
}

/** Runs the desktop window until it is closed. Gives the reason if it cannot run, and else null. */
export async function runDesktop(project?: string): Promise<string | null> {
  if (!hasDisplay()) return 'there is no display';
  const binary = electronBinary();
  if (!binary) return 'its binary is not installed, and could not be downloaded';
  const began = Date.now();
  // The terminals of editors that are built on Electron may have set this, and it would leave no window.
  const { ELECTRON_RUN_AS_NODE, ...env } = process.env;
  const window = spawn(binary, [packagePath('dist', 'electron.js'), ...(project ? [resolve(project)] : [])], {
    stdio: ['ignore', 'inherit', 'inherit'],
    env: { ...env, KIREME_NODE: process.execPath },
  });
  const [code] = (await once(window, 'exit').catch(() => [1])) as [number | null];
  return code !== 0 && Date.now() - began < 15_000 ? 'it stopped as it started' : null;
}
