import { Command } from 'commander';
import { count, note } from '../output.ts';
import { asLead } from '../project.ts';

const stepCommand = (direction: 'undo' | 'redo', description: string) =>
  new Command(direction)
    .description(description)
    .argument('<project>')
    .action((path: string, { force }: { force?: boolean }) =>
      asLead(path, async (project, lead) => {
        const { step } = await import('../../studio/edit/history.ts');
        const reverted = step(project, lead, direction, { force });
        if (!reverted) return note(`There is nothing to ${direction}.`);
        console.log(`${direction === 'undo' ? 'Undid' : 'Redid'}: ${reverted.action}`);
        if (reverted.skipped.length)
          note(`Left ${count(reverted.skipped.length, 'place')} alone that had changed since.`);
      }),
    );

export const undoCommand = stepCommand(
  'undo',
  "undo the lead's last action, be it an edit, an import or a deal",
).option('--force', 'undo an import even though that hides later work on its sentences');
export const redoCommand = stepCommand('redo', 'redo what was last undone');
