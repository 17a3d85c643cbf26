// Folders for unfinished work. They may hold the corpus's text, so none outlasts the process that made it.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ensureFolder } from './folders.ts';
import { isRunning } from './processes.ts';
import { hashText } from './text/random.ts';

export interface ScratchFolder {
  path: string;
  remove(): void;
}

/** A killed process cannot tidy up, so another waits for the end of a pipe from it. */
const JANITOR = `process.stdin.resume().on('close', () =>
  require('node:fs').rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 }))`;

/** A pid means something only on its own machine, and the folder may be shared. */
const prefix = () => `.kireme-partial-${hashText(hostname()).toString(36)}-`;

/** Removes what a power cut left. */
function sweep(parent: string): void {
  const own = prefix();
  for (const name of readdirSync(parent)) {
    if (!name.startsWith(own) || isRunning(parseInt(name.slice(own.length)))) continue;
    try {
      rmSync(join(parent, name), { recursive: true, force: true });
    } catch {
      // It is another user's.
    }
  }
}

/** Makes a hidden folder that only this user can read. It goes with `remove`, or however this process ends. */
export function scratchFolder(parent: string = tmpdir()): ScratchFolder {
  ensureFolder(parent);
  sweep(parent);
  const path = resolve(parent, `${prefix()}${process.pid}-${randomBytes(6).toString('hex')}`);
  // Detached, so that neither Ctrl+C nor a kill of the process group reaches it.
  const janitor = spawn(process.execPath, ['--input-type=commonjs', '-e', JANITOR, path], {
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Without a janitor, the next sweep does its work.
  janitor.on('error', () => {}).unref();
  // Only now, so that there is no moment at which a kill would leave it behind.
  mkdirSync(path, { mode: 0o700 });
  return {
    path,
    remove() {
      rmSync(path, { recursive: true, force: true, maxRetries: 5 });
      janitor.kill('SIGKILL');
    },
  };
}
