import { Command } from 'commander';
import { withReadOptions } from '../options.ts';
import { modelSource, wholePaths } from '../training.ts';
import { type Flags, trainAndPrint, withRunOptions } from './train.ts';

export const improveCommand = withRunOptions(
  withReadOptions(new Command('improve'))
    .description(
      "train on the project's gold and its raw text, and put the model to use if that helps on dev",
    )
    .argument('<project>')
    .option('--text <path>', 'more raw text, as a file or a folder; may be repeated', wholePaths)
    .option(
      '--from <model>',
      'starter, scratch or a model file; where the model in use started unless given',
      modelSource,
    ),
).action((path: string, { text = [], ...flags }: Flags & { text?: string[] }) =>
  trainAndPrint(path, { ...flags, paths: text, rawText: true }),
);
