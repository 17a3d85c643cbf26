import { Command, InvalidArgumentError } from 'commander';
import type { FieldGroup } from '../../text/corpus.ts';
import { GROUP_NAMES, inGroupOrder } from '../../text/standard-fields.ts';
import { choice, type JsonFlag, jsonOption } from '../options.ts';
import { print } from '../output.ts';
import { asLead } from '../project.ts';

export const GROUPS_HELP = `any of ${GROUP_NAMES.join(', ')}; all; or cuts for none of them`;

/** A parser for groups of fields, which may be given one by one or between commas. */
export function fieldGroups(value: string, earlier: FieldGroup[] = []): FieldGroup[] {
  const names = value.split(',').map((name) => name.trim());
  if (names.some((name) => ![...GROUP_NAMES, 'all', 'cuts'].includes(name)))
    throw new InvalidArgumentError(`Give ${GROUPS_HELP}.`);
  return inGroupOrder(names.includes('all') ? GROUP_NAMES : [...earlier, ...names]);
}

type Flags = JsonFlag & { importedCuts?: 'on' | 'off' };

export const annotatesCommand = new Command('annotates')
  .description('show or choose what a project annotates besides the cuts')
  .argument('<project>')
  .argument('[groups...]', GROUPS_HELP, fieldGroups)
  .addOption(
    choice(
      '--imported-cuts <state>',
      "off keeps the model's cuts, and offers only the fields of an imported analyser",
      ['on', 'off'],
    ),
  )
  .addOption(jsonOption())
  .action((path: string, groups: FieldGroup[], flags: Flags, { args }: Command) =>
    asLead(path, async (project, lead) => {
      const { annotatedFields } = await import('../../project/annotated.ts');
      const { commit } = await import('../../project/log.ts');
      const { getSetting, settingChange } = await import('../../project/settings.ts');
      const changes = [
        ...(args.length > 1 ? [settingChange('annotates', groups)] : []),
        ...(flags.importedCuts ? [settingChange('importedCuts', flags.importedCuts === 'on')] : []),
      ];
      if (changes.length) commit(project, lead, { action: 'setting', changes });
      const now = {
        annotates: getSetting(project, 'annotates'),
        fields: annotatedFields(project),
        importedCuts: getSetting(project, 'importedCuts'),
      };
      print(now, flags, ({ annotates, fields, importedCuts }) => [
        `annotates: ${['cuts', ...annotates].join(', ')}`,
        ...(fields.length ? [`fields: ${fields.join(', ')}`] : []),
        `imported cuts: ${importedCuts ? 'on' : 'off'}`,
      ]);
    }),
  );
