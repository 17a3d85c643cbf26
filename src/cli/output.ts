import { toStandardOutput } from '../descriptors.ts';
import type { Loss } from '../formats/types.ts';
import type { Job } from '../studio/jobs/job.ts';
import { printable, printError } from '../terminal.ts';
import { forCommandLine, type Message } from '../text/message.ts';
import type { JsonFlag } from './options.ts';

export const count = (number: number, noun: string): string =>
  `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;

let progressShown = false;

/** Progress and notes go to standard error, so that results can be piped. */
export function note(text: string | Message): void {
  clearProgress();
  printError(typeof text === 'string' ? text : forCommandLine(text));
}

export function noteLoss({ text, count, examples }: Loss): void {
  note(`${forCommandLine(text)} (${count.toLocaleString('en')}; for example ${examples.join(', ')})`);
}

function clearProgress(): void {
  if (progressShown) process.stderr.write('\r\x1b[K');
  progressShown = false;
}

/** One line that rewrites itself, and only on a terminal. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY) return;
  process.stderr.write(`\r\x1b[K${printable(text)}`);
  progressShown = true;
}

export const terminalJob: Job = {
  progress: ({ stage, fraction }) => showProgress(`${stage} ${Math.round(100 * fraction)}%`),
};

/** Prints a result as JSON, or as the given lines. */
export function print<T>(result: T, { json }: JsonFlag, lines: (result: T) => string[]): void {
  clearProgress();
  const english = (_: string, value: unknown) =>
    value && typeof value === 'object' && 'en' in value && 'ja' in value
      ? forCommandLine(value as Message)
      : value;
  const text = json ? JSON.stringify(result, english, 2) : lines(result).join('\n');
  if (text) toStandardOutput(Buffer.from(`${printable(text)}\n`));
}
