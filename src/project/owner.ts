import { hostname } from 'node:os';
import { isBeforeBoot, isRunning } from '../processes.ts';

interface Owner {
  host: string;
  pid: number;
  at: number;
}

/** Marks unfinished work as this process's, so that another can tell whether it is still going on. */
export const thisOwner = (): string =>
  JSON.stringify({ host: hostname(), pid: process.pid, at: Date.now() } satisfies Owner);

const DAY_MS = 86_400_000;

export function isAlive(owner: string): boolean {
  const { host, pid, at } = JSON.parse(owner) as Owner;
  // A process on another machine cannot be asked.
  if (host !== hostname()) return Date.now() - at < DAY_MS;
  // After a reboot the pid is somebody else's.
  if (isBeforeBoot(at)) return false;
  return isRunning(pid);
}
