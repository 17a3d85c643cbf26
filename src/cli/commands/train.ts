import { Command, Option } from 'commander';
import { expandHome } from '../../home.ts';
import type { RunSettings } from '../../studio/models/settings.ts';
import { MEASURE_LABELS } from '../../text/field-names.ts';
import type { Measure } from '../../text/score-fields.ts';
import { NETWORK_OPTIONS, RUN_OPTIONS, THETA } from '../../training/presets.ts';
import { SEARCHES } from '../../training/request.ts';
import { choice, jsonOption, numberIn, overwriteOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';
import { devScoreText, exportLines, modelName } from '../runs.ts';
import {
  backendOption,
  checkpointOption,
  describeRun,
  dictionaryOption,
  modelSource,
  presetOption,
  trainingJob,
  withOptions,
} from '../training.ts';

export type Flags = Omit<RunSettings, 'dictionaries'> & {
  dictionary?: string[];
  out?: string;
  overwrite?: boolean;
  json?: boolean;
};

export const trainAndPrint = (
  path: string,
  { dictionary, out, overwrite, json, ...settings }: Flags,
): Promise<void> =>
  asLead(path, async (project) => {
    const { trainProject } = await import('../../studio/models/train-project.ts');
    const { exportModel } = await import('../../studio/models/model-files.ts');
    const { checkDestination } = await import('../../destination.ts');
    const { keepShadow } = await import('../../project/space.ts');
    if (out) checkDestination({ out, overwrite });
    // A run can hold the project for hours, as the studio does.
    keepShadow(project);
    const run = await trainProject(project, { ...settings, dictionaries: dictionary }, trainingJob());
    const exported = out ? exportModel(project, run.id, { out, overwrite }) : undefined;
    const { curve, ...record } = run.record;
    const { data, dev, devFields, before, seconds = 0, activated } = record;
    if (data.withheld)
      note(`${count(data.withheld, 'sentence')} withheld, as their text is also in dev or test.`);
    if (data.overlap)
      note(`Dev or test also has ${count(data.overlap, 'train sentence')}; a given split is used whole.`);
    if (!dev) note('There is no annotated dev sentence yet, so the model has no dev score.');
    if (exported) exportLines(out!, exported).forEach((line) => note(line));
    if (record.heldBack) note(record.heldBack);
    print({ run: run.id, ...record }, { json }, () => [
      `Run ${run.id}: ${describeRun(record.settings)} on ${count(data.sentences, 'sentence')}, in ${seconds.toFixed(1)} s.`,
      ...(dev ? [devScoreText(dev)] : []),
      ...Object.entries(devFields ?? {}).map(
        ([name, { f1 }]) => `  ${MEASURE_LABELS[name as Measure].en}: ${f1.toFixed(2)}`,
      ),
      ...(before?.dev ? [`${modelName(before.run)}, which was in use: ${devScoreText(before.dev)}`] : []),
      activated
        ? 'The model is now in use.'
        : `The model is not in use. To use it: kireme use ${path} ${run.id}`,
    ]);
  });

/** The options that `train` and `improve` end with. */
export function withRunOptions(command: Command): Command {
  withOptions(command.addOption(dictionaryOption()), RUN_OPTIONS)
    .addOption(checkpointOption())
    .option('--activate', 'use the model even if it is worse');
  const settings = command.options.map((option) => option.attributeName());
  return command
    .addOption(
      new Option('--resume <run>', 'take up a stopped run, with its own settings')
        .argParser(numberIn(1, 2 ** 31))
        .conflicts(settings),
    )
    .option('--out <file>', 'also write the model to a file', expandHome)
    .addOption(overwriteOption())
    .addOption(jsonOption());
}

const command = new Command('train')
  .description("train a model on the project's gold, and put it to use unless it is clearly worse")
  .argument('<project>')
  .addOption(presetOption())
  .option(
    '--from <model>',
    'starter, scratch, current, run:N or a model file; unless given, where the model in use started, with its dictionaries',
    modelSource,
  )
  .addOption(new Option('--tags', "every run learns the gold's fields").hideHelp())
  .option('--no-raw-text', 'learn from gold alone, even if the model in use learnt from raw text')
  .addOption(choice('--search <what>', "train over the paper's grids, and keep the best on dev", SEARCHES))
  .addOption(backendOption());

export const trainCommand = withRunOptions(withOptions(command, { theta: THETA, ...NETWORK_OPTIONS })).action(
  // Left to itself, --no-raw-text makes the option true, which would ask for raw text.
  (path: string, { tags: _, rawText, ...flags }: Flags) =>
    trainAndPrint(path, { ...flags, rawText: rawText && undefined }),
);
