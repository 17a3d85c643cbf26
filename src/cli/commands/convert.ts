import { Command } from 'commander';
import { CONTAINER_NAMES, FORMAT_NAMES } from '../../formats/types.ts';
import type { ConvertOptions } from '../../studio/convert.ts';
import { choice, encodingOption } from '../options.ts';

const PROBLEMS_SHOWN = 20;

export const convertCommand = new Command('convert')
  .description('convert a corpus to another format, with no project')
  .argument('<path...>', 'files or folders; - is standard input')
  .addOption(choice('--to <format>', 'the format to write', FORMAT_NAMES).makeOptionMandatory())
  .option(
    '--out <path>',
    'the file to write, or the folder for knbc and bccwj-xml (default: standard output)',
  )
  .addOption(
    encodingOption('--to-encoding <encoding>', "the output's encoding (default: the format's own in a file)"),
  )
  .option('--force', 'replace the output if it exists')
  .addOption(
    choice('--format <format>', "the input's format (default: recognised)", [
      ...FORMAT_NAMES,
      ...CONTAINER_NAMES,
    ]),
  )
  .addOption(encodingOption('--encoding <encoding>', "the input's encoding (default: recognised)"))
  .addOption(
    choice('--sentences <mode>', 'how raw text is cut (default: split)', ['split', 'lines', 'unwrap']),
  )
  .option('--column <name or number>', 'the column of a CSV or TSV that holds the text')
  .option('--skip-bad', 'leave out files and sentences that cannot be read, instead of stopping')
  .action(async (paths: string[], options: ConvertOptions) => {
    const { convert } = await import('../../studio/convert.ts');
    const { problemText } = await import('../../formats/lines.ts');
    const { sentences, losses, notes, skipped, problems } = convert(paths, options);
    for (const [label, list] of [
      ['Skipped', skipped],
      ['Left out', problems],
    ] as const) {
      for (const problem of list.slice(0, PROBLEMS_SHOWN))
        console.error(`${label} ${problemText(problem).en}`);
      if (list.length > PROBLEMS_SHOWN) console.error(`${label} ${list.length - PROBLEMS_SHOWN} more.`);
    }
    for (const note of notes) console.error(note.en);
    for (const { text, count, examples } of losses)
      console.error(`${text.en} (${count}, first in ${examples[0]})`);
    if (options.out)
      console.error(`Wrote ${sentences} ${sentences === 1 ? 'sentence' : 'sentences'} to ${options.out}.`);
  });
