import { Command, Option } from 'commander';
import { expandHome } from '../../home.ts';
import { FORMAT_NAMES } from '../../formats/types.ts';
import type { FieldCoverage } from '../../studio/export/coverage.ts';
import type { ExportOptions } from '../../studio/export/export.ts';
import { SPLITS } from '../../text/corpus.ts';
import { FIELD_LABELS } from '../../text/field-names.ts';
import { choice, encodingOption, jsonOption, overwriteOption } from '../options.ts';
import { count, note, noteLoss, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

function coverageLine({ field, gold, supplied, unknown }: FieldCoverage): string {
  const counts = Object.entries({ gold, 'from the model': supplied, unknown }).filter(([, words]) => words);
  return `${FIELD_LABELS[field].en}: ${counts.map(([kind, words]) => `${count(words, 'word')} ${kind}`).join(', ')}`;
}

export const exportCommand: Command = new Command('export')
  .description('write the gold as train, dev and test, with id lists, a README and a manifest')
  .argument('<project>')
  .addOption(choice('--format <name>', 'needed unless the layout is source', FORMAT_NAMES))
  .option('--out <folder>', 'a new or empty folder', expandHome)
  .addOption(overwriteOption())
  .addOption(
    choice('--layout <name>', 'source writes the imported files again, with a list of changes', [
      'splits',
      'source',
    ]),
  )
  .addOption(encodingOption('--encoding <name>', "the format's own unless given"))
  .addOption(
    choice(
      '--fill <what>',
      'the model supplies the fields that nobody has confirmed, or with model also the cuts of all the text; both are marked as not gold',
      ['fields', 'model'],
    ),
  )
  .option(
    '--licence <name>',
    'for the README: an id such as CC-BY-4.0, terms in words, or none; it is remembered',
  )
  .addOption(new Option('--license <name>').hideHelp())
  .option('--tiny', 'a seeded tenth of each split')
  .option('--dry-run', 'only say what would be written and what would be lost')
  .addOption(jsonOption())
  .action((path: string, flags: ExportOptions & { dryRun?: boolean; json?: boolean; license?: string }) => {
    if (!flags.out && !flags.dryRun) exportCommand.error('error: name the folder to write with --out');
    return asLead(path, async (project) => {
      const { exportNotes, exportProject } = await import('../../studio/export/export.ts');
      exportNotes(project, flags).forEach(note);
      const licence = (flags.licence ?? flags.license)?.replace(/^none$/, '');
      const report = await exportProject(
        project,
        { ...flags, licence, out: flags.dryRun ? undefined : flags.out },
        terminalJob,
      );
      if (report.leftOut)
        note(
          `${count(report.leftOut, 'sentence')} left out as unfinished${flags.tiny ? ' or not in the sample' : ''}.`,
        );
      report.losses.forEach(noteLoss);
      report.warnings.forEach(note);
      print(report, flags, ({ splits, files, coverage, samples }) => [
        ...(flags.dryRun
          ? samples.flatMap(({ lines, isCut }) => [...lines, ...(isCut ? ['…'] : []), ''])
          : []),
        ...SPLITS.map(
          (split) =>
            `${split}: ${count(splits[split].sentences, 'sentence')}, ${count(splits[split].words, 'word')}`,
        ),
        ...coverage.map(coverageLine),
        flags.dryRun
          ? `This would be ${count(files, 'file')}.`
          : `Wrote ${count(files, 'file')} to ${flags.out}.`,
      ]);
    });
  });
