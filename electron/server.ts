import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { app } from 'electron';
import { packagePath } from '../src/package.ts';
import type { ToShell } from '../src/server/shell.ts';
import { log } from './log.ts';

export interface ForkedServer {
  process: ChildProcess;
  /** With the token. Null if the server ends before it listens. */
  url: Promise<string | null>;
  /** Gives the signal, exit code or error that ended it. */
  ended: Promise<string>;
}

/** The package's own Node or, from a checkout, the one that launched the window. The addons were built for it. */
const nodePath = (): string =>
  app.isPackaged
    ? join(process.resourcesPath, 'node', process.platform === 'win32' ? 'node.exe' : 'node')
    : (process.env.KIREME_NODE ?? 'node');

/** Starts `kireme serve`, which closes its project and stops when it is disconnected. */
export function forkServer(project: string | null, onMessage: (message: ToShell) => void): ForkedServer {
  const command = [packagePath('dist', 'cli.js'), 'serve', '--desktop', ...(project ? ['--', project] : [])];
  // Electron's `fork` throws when the runAsNode fuse is off, whatever it is asked to run.
  const child = spawn(nodePath(), command, {
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    // Node is a console program, and Windows would open a console for it. Its children share the hidden one.
    windowsHide: true,
  });
  child.stderr?.setEncoding('utf8').on('data', log);
  const ended = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) => resolve(String(signal ?? code)));
    // A failure to send is followed by `exit`; a failure to start may not be.
    child.on('error', ({ message }) => (child.pid === undefined ? resolve(message) : log(message)));
  });
  const url = new Promise<string | null>((resolve) => {
    child.on('message', (message: ToShell) => ('url' in message ? resolve(message.url) : onMessage(message)));
    void ended.then(() => resolve(null));
  });
  return { process: child, url, ended };
}
