import { type ChildProcess, fork, type ForkOptions } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { getPriority, setPriority, uptime } from 'node:os';
import { Worker } from 'node:worker_threads';
import { attempt } from './attempt.ts';
import { packagePath } from './package.ts';

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export const isBeforeBoot = (time: number): boolean => time < Date.now() - uptime() * 1000 - 5000;

const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Blocks this thread, for code that cannot await. */
export function sleep(ms: number): void {
  Atomics.wait(sleeper, 0, 0, ms);
}

const PARENT = 'KIREME_PARENT';
/** The process that this one must not outlive. */
let parent: number | undefined;

/** Forks an entry in dist/, which is to call `dieWithParent`. */
export const forkChild = (entry: string, args: string[], options: ForkOptions): ChildProcess =>
  fork(packagePath('dist', entry), args, {
    execArgv: [],
    ...options,
    env: { ...(options.env ?? process.env), [PARENT]: String(process.pid) },
  });

/**
 * For a child that is to `giveWay`. Linux may share the processor equally among sessions, whatever the priorities
 * within them (autogroups, in sched(7)), so a child gives way to the browser only from a session of its own.
 */
export const APART = { detached: process.platform === 'linux' } satisfies ForkOptions;

/** Lowers the priority of a process that was forked `APART`. */
export function giveWay(pid: number, priority: number): void {
  // It may be lower already, and only an administrator may raise one.
  const lower = Math.max(getPriority(pid), priority);
  setPriority(pid, lower);
  if (APART.detached) attempt(() => writeFileSync(`/proc/${pid}/autogroup`, String(lower)));
}

/** An orphan gets another parent. Windows needs none of this: it ends Node's children with their parent. */
const WATCHDOG = `const { workerData } = require('node:worker_threads');
setInterval(() => process.ppid === workerData || process.kill(process.pid, 'SIGKILL'), 100);`;

/** A thread of its own keeps watch, since synchronous work hears no event. */
export function dieWithParent(): void {
  parent = Number(process.env[PARENT] ?? process.ppid);
  // This process's own children must not take it for theirs.
  delete process.env[PARENT];
  dieIfOrphaned();
  new Worker(WATCHDOG, { eval: true, workerData: parent, execArgv: [] }).unref();
}

/** For the moment before a step that an orphan must not take. */
export function dieIfOrphaned(): void {
  if (parent !== undefined && process.ppid !== parent) process.kill(process.pid, 'SIGKILL');
}
