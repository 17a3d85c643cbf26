import { Command } from 'commander';
import type { Action } from '../../project/log.ts';
import { type JsonFlag, jsonOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

const NAMES: Record<Action, string> = {
  decide: 'a cut or join',
  confirm: 'a confirmation',
  attributes: 'a change of fields',
  skip: 'a skip',
  flag: 'a flag',
  exclude: 'an exclusion',
  include: 'bringing back what was excluded',
  split: 'the split of a sentence',
  join: 'the join of two sentences',
  restore: 'a restoration from history',
  word: 'a change to the dictionary',
  bulk: 'a fix',
  intended: 'marking a finding as intended',
  rule: 'a ruling',
  import: 'an import',
  deal: 'a deal',
  setting: 'a change to the guidelines, the tag set or a setting',
  purge: 'a purge',
  merge: 'a merge of answers',
  team: 'a change of assignments',
};

const DONE = { undo: 'Undid', redo: 'Redid' };

const stepCommand = (direction: 'undo' | 'redo', description: string) =>
  new Command(direction)
    .description(description)
    .argument('<project>')
    .addOption(jsonOption())
    .action((path: string, { force, json }: JsonFlag & { force?: boolean }) =>
      asLead(path, async (project, lead) => {
        const { step } = await import('../../studio/edit/history.ts');
        const reverted = step(project, lead, direction, { force });
        if (!reverted) note(`There is nothing to ${direction}.`);
        const result = { action: reverted?.action ?? null, skipped: reverted?.skipped.length ?? 0 };
        print(result, { json }, ({ action }) =>
          action
            ? [`${reverted?.blocked ? `Could not ${direction}` : DONE[direction]} ${NAMES[action]}.`]
            : [],
        );
        if (result.skipped) note(`Left ${count(result.skipped, 'place')} alone that had changed since.`);
      }),
    );

export const undoCommand = stepCommand(
  'undo',
  "undo the lead's last action, be it an edit, an import or a deal",
).option('--force', 'undo an import even though that hides later work on its sentences');
export const redoCommand = stepCommand('redo', 'redo what was last undone');
