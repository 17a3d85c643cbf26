import { Command } from 'commander';
import { type JsonFlag, jsonOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const leaksCommand = new Command('leaks')
  .description('list gold sentences that stand, equal or nearly, in two splits')
  .argument('<project>')
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { findLeaks } = await import('../../studio/splits/leaks.ts');
      const report = findLeaks(project);
      note(
        `${count(report.duplicates, 'duplicate')} and ${count(report.nearDuplicates, 'near-duplicate')} across splits.`,
      );
      print(report, flags, ({ leaks }) =>
        leaks.map(({ exact, similarity, heldOut, other }) =>
          [
            exact ? 'equal' : similarity.toFixed(2),
            ...[heldOut, other].flatMap(({ split, id, text }) => [split, id, text]),
          ].join('\t'),
        ),
      );
    }),
  );
