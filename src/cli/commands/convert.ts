import { Command, Option } from 'commander';
import { expandHome } from '../../home.ts';
import { FORMAT_NAMES } from '../../formats/types.ts';
import type { ConvertOptions } from '../../studio/convert.ts';
import { forCommandLine } from '../../text/message.ts';
import { choice, encodingOption, overwriteOption, withReadOptions } from '../options.ts';
import { count, note, noteLoss } from '../output.ts';

const PROBLEMS_SHOWN = 20;

export const convertCommand = withReadOptions(new Command('convert'))
  .description('convert a corpus to another format, with no project')
  .argument('<path...>', 'files or folders; - is standard input')
  .addOption(choice('--to <format>', 'the format to write', FORMAT_NAMES).makeOptionMandatory())
  .option(
    '--out <path>',
    'the file to write, or the folder for knbc and bccwj-xml (default: standard output)',
    expandHome,
  )
  .addOption(overwriteOption())
  .addOption(
    encodingOption('--to-encoding <encoding>', "the output's encoding (default: the format's own in a file)"),
  )
  .addOption(new Option('--force', 'the same as --overwrite').implies({ overwrite: true }))
  .option('--skip-bad', 'leave out files and sentences that cannot be read, instead of stopping')
  .action(async (paths: string[], options: ConvertOptions) => {
    const { convert } = await import('../../studio/convert.ts');
    const { problemText } = await import('../../formats/bytes/lines.ts');
    const { sentences, losses, notes, skipped, problems } = convert(paths, options);
    for (const [label, list] of [
      ['Skipped', skipped],
      ['Left out', problems],
    ] as const) {
      for (const problem of list.slice(0, PROBLEMS_SHOWN))
        note(`${label} ${forCommandLine(problemText(problem))}`);
      if (list.length > PROBLEMS_SHOWN) note(`${label} ${list.length - PROBLEMS_SHOWN} more.`);
    }
    notes.forEach(note);
    losses.forEach(noteLoss);
    if (options.out) note(`Wrote ${count(sentences, 'sentence')} to ${options.out}.`);
  });
