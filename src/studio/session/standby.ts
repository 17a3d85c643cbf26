import type { ChildProcess } from 'node:child_process';
import { APART, forkChild } from '../../processes.ts';
import type { JobMessage } from './process.ts';

/** It holds the gold and a model, which are given back once nobody is annotating. */
const IDLE_MS = 10 * 60_000;

export function forkJob(): ChildProcess {
  const child = forkChild('job.js', [], { ...APART, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] });
  return child.on('error', (error) => console.error(error));
}

/** The job process that waits for the next background update, so that this need not start from nothing. */
export class Standby {
  private child?: ChildProcess;
  private idle?: NodeJS.Timeout;
  private readonly forget = () => void this.take();

  /** Starts one, unless one is waiting. */
  prepare(path: string): void {
    if (this.child) return void this.idle?.refresh();
    const child = forkJob();
    child.send({ prepare: path } satisfies JobMessage, () => {});
    this.keep(child);
  }

  keep(child: ChildProcess): void {
    this.child = child.once('close', this.forget);
    this.idle = setTimeout(() => void this.dismiss(), IDLE_MS).unref();
  }

  /** Hands over the one that waits, if one does. */
  take(): ChildProcess | undefined {
    const child = this.child?.off('close', this.forget);
    clearTimeout(this.idle);
    this.child = undefined;
    return child;
  }

  /** Resolves once it no longer has the project open. */
  async dismiss(): Promise<void> {
    const child = this.take();
    if (child) await new Promise((resolve) => child.once('close', resolve).kill('SIGKILL'));
  }
}
