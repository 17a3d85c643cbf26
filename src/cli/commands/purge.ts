import { Command } from 'commander';
import type { PurgePreview } from '../../studio/purge.ts';
import { type JsonFlag, jsonOption, numberIn } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

/** To a reader, `published` would mean that the text has been made public. */
const STATES = { published: 'imported', withdrawn: 'undone' };

const describe = ({ label, sentences, worked, models, backups }: PurgePreview, withBackups?: boolean) =>
  `${label}: ${count(sentences, 'sentence')} (${worked.toLocaleString('en')} worked on), ${count(models, 'model')} made since${withBackups ? `, ${count(backups, 'backup')}` : ''}`;

export const purgeCommand = new Command('purge')
  .description(
    "list a project's imports, or delete one for good, with the work on it and the models made since",
  )
  .argument('<project>')
  .argument('[import]', 'the number of one that is listed', numberIn(1, 2 ** 31))
  .option('--backups', 'also delete the backups that hold it')
  .option('--yes', 'do it; without this the command only says what would go')
  .addOption(jsonOption())
  .action(
    (path: string, source: number | undefined, flags: JsonFlag & { backups?: boolean; yes?: boolean }) =>
      asLead(path, async (project, lead) => {
        if (source === undefined) {
          const { listImports } = await import('../../project/imports.ts');
          const imports = listImports(project).map(({ id, state, role, label }) => ({
            id,
            state,
            role,
            label,
          }));
          if (!imports.length) note('Nothing has been imported.');
          return print(imports, flags, () =>
            imports.map(({ id, state, role, label }) => [id, STATES[state], role, label].join('\t')),
          );
        }
        const { previewPurge, purgeImport } = await import('../../studio/purge.ts');
        if (!flags.yes) {
          const preview = previewPurge(project, source);
          print(preview, flags, () => [`This would delete ${describe(preview, flags.backups)}.`]);
          if (preview.backups && !flags.backups)
            note(`It would stay in ${count(preview.backups, 'backup')}, unless you add --backups.`);
          note('Nothing was deleted. It cannot be undone; to go ahead, add --yes.');
          process.exitCode = 1;
          return;
        }
        const purged = purgeImport(project, lead, { source, backups: flags.backups });
        print(purged, flags, ({ words, quotations }) => [
          `Deleted ${describe(purged, flags.backups)}, ${count(words, 'dictionary word')} and ${count(quotations, 'line')} of the guidelines.`,
        ]);
        purged.notes.forEach(note);
      }),
  );
