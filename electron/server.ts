import { type ChildProcess, fork } from 'node:child_process';
import { packagePath } from '../src/package.ts';
import type { ToShell } from '../src/server/shell.ts';
import { log } from './log.ts';

export interface ForkedServer {
  /** With the token. */
  url: string;
  process: ChildProcess;
}

/** Forks `kireme serve` and waits for its address. It stops by itself when this process goes away. */
export function forkServer(
  project: string | null,
  onMessage: (message: ToShell) => void,
): Promise<ForkedServer> {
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
  return new Promise((resolve, reject) => {
    child.on('message', (message: ToShell) =>
      'url' in message ? resolve({ url: message.url, process: child }) : onMessage(message),
    );
    child.on('error', reject);
    child.once('exit', () => reject(new Error('The server stopped as it started.')));
  });
}
