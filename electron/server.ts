import { type ChildProcess, fork } from 'node:child_process';
import { packagePath } from '../src/package.ts';

export interface ForkedServer {
  /** With the token. */
  url: string;
  process: ChildProcess;
}

/** Forks `kireme serve` and waits for its address. It stops by itself when this process goes away. */
export function forkServer(project?: string): Promise<ForkedServer> {
  const child = fork(packagePath('dist', 'cli.js'), ['serve', ...(project ? ['--', project] : [])], {
    // From a checkout, the Node that launched the window; in a package, Electron as Node.
    execPath: process.env.KIREME_NODE,
    execArgv: [],
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let complaint = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    complaint = (complaint + text).slice(-2000);
    process.stderr.write(text);
  });
  return new Promise((resolve, reject) => {
    child.once('message', ({ url }: { url: string }) => resolve({ url, process: child }));
    child.once('error', reject);
    child.once('close', () => reject(new Error(complaint.trim() || 'The server stopped as it started.')));
  });
}
