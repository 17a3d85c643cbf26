import { InvalidArgumentError, Option } from 'commander';

/** A parser for an option that takes a number from `least` to `most`. */
export function numberIn(least: number, most: number, { whole = true } = {}): (value: string) => number {
  return (value) => {
    const number = value.trim() ? Number(value) : NaN;
    if (number >= least && number <= most && (!whole || Number.isInteger(number))) return number;
    throw new InvalidArgumentError(`Give a ${whole ? 'whole ' : ''}number from ${least} to ${most}.`);
  };
}

export const choice = (flags: string, description: string, choices: readonly string[]): Option =>
  new Option(flags, description).choices(choices);

/** A parser for an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const jsonOption = (): Option => new Option('--json', 'print the result as JSON');
