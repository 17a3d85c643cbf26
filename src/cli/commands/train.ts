import { Command } from 'commander';
import { expandHome } from '../../folders.ts';
import { PRESETS } from '../../model/types.ts';
import type { RunSettings } from '../../studio/models/runs.ts';
import { TRANSFERS } from '../../training/networks/lstm/types.ts';
import { SEARCHES, VARIANTS, WIDEST } from '../../training/types.ts';
import { choice, jsonOption, numberIn, overwriteOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';
import {
  backendOption,
  describeStart,
  dictionaryOption,
  epochsOption,
  layersOption,
  noteWithheld,
  seedOption,
  trainingJob,
  widthOption,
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
    if (out) checkDestination({ out, overwrite });
    const run = await trainProject(project, { ...settings, dictionaries: dictionary }, trainingJob());
    if (out) exportModel(project, run.id, { out, overwrite });
    const { curve, ...record } = run.record;
    const { data, dev, devTags, seconds = 0, activated, notes } = record;
    noteWithheld(data.withheld);
    if (data.overlap)
      note(
        `${count(data.overlap, 'train sentence')} also stand in dev or test; a given split is used whole.`,
      );
    if (!dev) note('There is no annotated dev sentence yet, so the model could not be checked.');
    notes.forEach(note);
    if (record.heldBack) note(record.heldBack);
    print({ run: run.id, ...record }, { json }, () => [
      `Run ${run.id}: ${describeStart(record.settings)} on ${count(data.sentences, 'sentence')}, in ${seconds.toFixed(1)} s.`,
      ...(dev ? [`dev F1 ${dev.f1.toFixed(2)}`] : []),
      ...(devTags
        ? [`dev F1 with POS ${devTags.pos.toFixed(2)}, with all tags ${devTags.all.toFixed(2)}`]
        : []),
      activated
        ? 'The model is now in use.'
        : `The model is not in use. To use it: kireme use ${path} ${run.id}`,
    ]);
  });

export const trainCommand = new Command('train')
  .description("train a model on the project's gold, and put it to use unless it is clearly worse on dev")
  .argument('<project>')
  .addOption(choice('--preset <name>', 'fast unless given', PRESETS))
  .option(
    '--from <model>',
    "starter (the default, if the project's standard has one), scratch, current or a model file",
  )
  .addOption(dictionaryOption())
  .option(
    '--theta <x>',
    'the share of characters trained as unknown; follows the corpus size unless given',
    numberIn(0, 0.5, { whole: false }),
  )
  .addOption(epochsOption())
  .addOption(choice('--variant <name>', "paper's network; scaling unless given", VARIANTS))
  .option(
    '--character-width <n>',
    "paper's character embedding; 100 unless given",
    numberIn(1, WIDEST.character),
  )
  .option('--type-width <n>', "paper's type embedding; 10 unless given", numberIn(1, WIDEST.type))
  .addOption(choice('--search <what>', "train over the paper's grids, and keep the best on dev", SEARCHES))
  .option('--language-model <file>', 'a file from kireme pretrain, for lstm')
  .addOption(choice('--transfer <how>', 'what lstm takes from it; fine-tune unless given', TRANSFERS))
  .option('--characters-only', "leave out lstm's n-grams and words, as the paper does")
  .addOption(layersOption())
  .addOption(widthOption())
  .addOption(seedOption())
  .addOption(backendOption())
  .option('--tags', "also learn the gold's parts of speech and conjugation")
  .option('--activate', 'use the model even if it is worse')
  .option('--out <file>', 'also write the model to a file', expandHome)
  .addOption(overwriteOption())
  .addOption(jsonOption())
  .action(trainAndPrint);
