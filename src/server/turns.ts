import { setImmediate } from 'node:timers/promises';

let last: Promise<unknown> = Promise.resolve();

/** Runs heavier calls one to a turn of the event loop, so that a rush of them keeps no edit waiting for long. */
export function inTurn<T>(work: () => Promise<T>): Promise<T> {
  const result = last.then(() => setImmediate()).then(work);
  last = result.catch(() => {});
  return result;
}
