export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

const sleeper = new Int32Array(new SharedArrayBuffer(4));

/** Blocks this thread, for code that cannot await. */
export function sleep(ms: number): void {
  Atomics.wait(sleeper, 0, 0, ms);
}
