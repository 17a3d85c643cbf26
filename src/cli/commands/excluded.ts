import { Command } from 'commander';
import { type JsonFlag, jsonOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const excludedCommand = new Command('excluded')
  .description('list the excluded sentences, or bring some back')
  .argument('<project>')
  .option('--bring-back <id...>', 'bring back the sentences with these ids, as one step to undo')
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag & { bringBack?: string[] }) =>
    asLead(path, async (project, lead) => {
      const { bringBack, excludedLabelled, listExcluded } = await import('../../studio/edit/excluded.ts');
      if (flags.bringBack) {
        const ids = flags.bringBack.flatMap((label) => excludedLabelled(project, label));
        const broughtBack = bringBack(project, lead, ids);
        return print({ broughtBack }, flags, () => [`Brought back ${count(broughtBack, 'sentence')}.`]);
      }
      const rows = listExcluded(project).sentences.map(({ sentence: _, label, ...rest }) => ({
        id: label,
        ...rest,
      }));
      if (!rows.length) note('No sentence is excluded.');
      print(rows, flags, () => rows.map(({ id, split, by, text }) => [id, split, by, text].join('\t')));
    }),
  );
