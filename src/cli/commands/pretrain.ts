import { Command } from 'commander';
import { expandHome } from '../../home.ts';
import type { PretrainOptions } from '../../studio/models/pretrain.ts';
import { PRETRAINING_OPTIONS, RUN_OPTIONS } from '../../training/presets.ts';
import { jsonOption, overwriteOption, withReadOptions } from '../options.ts';
import { count, note, print } from '../output.ts';
import { backendOption, checkpointOption, inProjectIfAny, trainingJob, withOptions } from '../training.ts';

type Flags = Omit<PretrainOptions, 'paths'> & { project?: string; json?: boolean };

const command = withReadOptions(new Command('pretrain'))
  .description(
    'learn a character language model from raw text, for train --preset lstm; run it again to resume',
  )
  .argument('[path...]', 'files or folders; - is standard input')
  .requiredOption('--out <file>', 'the language model to write, such as text.klm', expandHome)
  .addOption(overwriteOption())
  .option(
    '--project <project>',
    "add the project's train split, and leave out all that stands in its dev or test",
  );

export const pretrainCommand = withOptions(command, { ...PRETRAINING_OPTIONS, ...RUN_OPTIONS })
  .addOption(checkpointOption())
  .addOption(backendOption())
  .addOption(jsonOption())
  .action(async (paths: string[], { project: path, json, ...options }: Flags) => {
    if (!paths.length && !path) command.error('Name the text to learn from: files, folders or --project.');
    const { pretrain } = await import('../../studio/models/pretrain.ts');
    const result = await inProjectIfAny(path, (project) =>
      pretrain(project, { ...options, paths }, trainingJob()),
    );
    result.notes.forEach(note);
    print(result, { json }, ({ out, layers, width, characters, seconds, perplexity }) => [
      `Wrote ${out}: ${count(layers, 'layer')} of ${width} on ${count(characters, 'character')}, in ${seconds.toFixed(1)} s.`,
      `held-out perplexity ${perplexity.toFixed(2)}`,
    ]);
  });
