import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { sleep } from './processes.ts';
import { printable } from './terminal.ts';

/** Retries a read or write while a pipe or terminal in non-blocking mode is not ready. */
export function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      if (code !== 'EAGAIN') throw error;
      sleep(1);
    }
  }
}

/** Writes to a file or a pipe, which may take only a part at a time. */
export function writeFully(descriptor: number, bytes: Uint8Array): void {
  for (let done = 0; done < bytes.length;) done += whenReady(() => writeSync(descriptor, bytes, done));
}

const forTerminal = new TextDecoder();

/**
 * Only a terminal goes through `process.stdout`, which Windows's console needs for Japanese. Touching it makes a pipe
 * non-blocking, and a full one can then only be polled.
 */
export function toStandardOutput(bytes: Uint8Array): void {
  if (isatty(1)) process.stdout.write(printable(forTerminal.decode(bytes, { stream: true })));
  else writeFully(1, bytes);
}
