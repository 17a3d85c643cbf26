import { Command } from 'commander';
import { expandHome } from '../../home.ts';
import { FORMAT_NAMES } from '../../formats/types.ts';
import type { ExportOptions } from '../../studio/export/export.ts';
import { SPLITS } from '../../text/corpus.ts';
import { choice, encodingOption, jsonOption, overwriteOption } from '../options.ts';
import { count, note, noteLoss, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

export const exportCommand: Command = new Command('export')
  .description('write the gold as train, dev and test, with id lists and a manifest')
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
    choice('--fill <who>', 'write all the text; the model decides what people have not, marked as not gold', [
      'model',
    ]),
  )
  .option('--tiny', 'a seeded tenth of each split')
  .option('--dry-run', 'only say what would be written and what would be lost')
  .addOption(jsonOption())
  .action((path: string, flags: ExportOptions & { dryRun?: boolean; json?: boolean }) => {
    if (!flags.out && !flags.dryRun) exportCommand.error('error: name the folder to write with --out');
    return asLead(path, async (project) => {
      const { exportNotes, exportProject } = await import('../../studio/export/export.ts');
      exportNotes(project, flags).forEach(note);
      const report = await exportProject(
        project,
        { ...flags, out: flags.dryRun ? undefined : flags.out },
        terminalJob,
      );
      if (report.leftOut)
        note(
          `${count(report.leftOut, 'sentence')} left out as unfinished${flags.tiny ? ' or not in the sample' : ''}.`,
        );
      report.losses.forEach(noteLoss);
      report.warnings.forEach(note);
      print(report, flags, ({ splits, files }) => [
        ...SPLITS.map(
          (split) =>
            `${split}: ${count(splits[split].sentences, 'sentence')}, ${count(splits[split].words, 'word')}`,
        ),
        flags.dryRun
          ? `This would be ${count(files, 'file')}.`
          : `Wrote ${count(files, 'file')} to ${flags.out}.`,
      ]);
    });
  });
