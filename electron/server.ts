import { type ChildProcess, fork } from 'node:child_process';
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

/** Forks `kireme serve`, which closes its project and stops when it is disconnected. */
export function forkServer(project: string | null, onMessage: (message: ToShell) => void): ForkedServer {
  const child = fork(
    packagePath('dist', 'cli.js'),
    ['serve', '--desktop', ...(project ? ['--', project] : [])],
    {
      // From a checkout, the Node that launched the window; in a package, Electron as Node.
      execPath: process.env.KIREME_NODE,
      execArgv: [],
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    },
  );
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
