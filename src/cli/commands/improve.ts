import { Command } from 'commander';
import { expandHome } from '../../folders.ts';
import { jsonOption, overwriteOption, repeated, withReadOptions } from '../options.ts';
import { dictionaryOption, seedOption } from '../training.ts';
import { type Flags, trainAndPrint } from './train.ts';

export const improveCommand = withReadOptions(new Command('improve'))
  .description(
    "train on the project's gold and its raw text, and put the model to use unless it is clearly worse on dev",
  )
  .argument('<project>')
  .option('--text <path>', 'more raw text, as a file or a folder; may be repeated', repeated)
  .option('--from <model>', 'starter, scratch or a model file; as in the last run unless given')
  .addOption(dictionaryOption())
  .addOption(seedOption())
  .option('--activate', 'use the model even if it is worse')
  .option('--out <file>', 'also write the model to a file', expandHome)
  .addOption(overwriteOption())
  .addOption(jsonOption())
  .action((path: string, { text = [], ...flags }: Flags & { text?: string[] }) =>
    trainAndPrint(path, { ...flags, paths: text, rawText: true }),
  );
