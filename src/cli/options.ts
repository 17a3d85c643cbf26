import { type Command, InvalidArgumentError, Option } from 'commander';
import { CONTAINER_NAMES, ENCODINGS, FORMAT_NAMES } from '../formats/types.ts';
import { LABEL_LIMIT } from '../text/corpus.ts';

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

const bare = (name: string) => name.toLowerCase().replace(/[-_]/g, '');

/** Takes an encoding's name as people spell it, such as UTF8 or Shift_JIS. */
export const encodingOption = (flags: string, description: string): Option =>
  choice(flags, description, ENCODINGS).argParser((value) => {
    const name = bare(value).replace(/^(shiftjis|sjis|ms932|windows31j)$/, 'cp932');
    const encoding = ENCODINGS.find((known) => bare(known) === name);
    if (!encoding) throw new InvalidArgumentError(`Allowed choices are ${ENCODINGS.join(', ')}.`);
    return encoding;
  });

/** A parser for an option that may be given several times. */
export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** A parser for words or tags. */
export function labels(value: string, earlier: string[] = []): string[] {
  const label = value.trim();
  if (label && label.length <= LABEL_LIMIT && !/[\t\n\r]/.test(label)) return [...earlier, label];
  throw new InvalidArgumentError(`Give 1 to ${LABEL_LIMIT} characters, with no tab or line break.`);
}

export interface JsonFlag {
  json?: boolean;
}

export const jsonOption = (): Option => new Option('--json', 'print the result as JSON');

export const overwriteOption = (): Option => new Option('--overwrite', 'replace the output if it exists');

export const headerRow = (value: string): number => (value === 'none' ? 0 : numberIn(0, 200)(value));

/** The options that say where a table has its text. */
export const withTableOptions = (command: Command): Command =>
  command
    .option('--column <name>', "a table's column of text, by header or number")
    .option('--header <row>', "the row of a table's header, or none; recognised unless given", headerRow)
    .option('--sheet <name>', 'the only sheet of a workbook to read');

/** The options that say how to read the input. Each goes to the files that it can mean. */
export const withReadOptions = (command: Command): Command =>
  withTableOptions(command)
    .addOption(
      choice('--format <name>', "the input's, recognised unless given", [
        ...FORMAT_NAMES,
        ...CONTAINER_NAMES,
      ]),
    )
    .addOption(encodingOption('--encoding <name>', "the input's, recognised unless given"))
    .addOption(
      choice(
        '--sentences <how>',
        'for raw text: split lines at sentence ends (the default), take lines as they are, or unwrap them first',
        ['split', 'lines', 'unwrap'],
      ),
    )
    .option('--id-column <name>', "the column of each row's id, or none; known by its header unless given")
    .option('--genre-column <name>', "the same for each row's genre");
