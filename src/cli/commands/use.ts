import { Command } from 'commander';
import { numberIn } from '../options.ts';
import { note } from '../output.ts';
import { asLead } from '../project.ts';

export const useCommand = new Command('use')
  .description("put a run's model to use, or go back to the starter")
  .argument('<project>')
  .argument('<run>', "a run's number, or starter", (value) =>
    value === 'starter' ? value : numberIn(1, 2 ** 31)(value),
  )
  .action((path: string, run: number | 'starter') =>
    asLead(path, async (project) => {
      const { activateRun } = await import('../../studio/training/runs.ts');
      activateRun(project, run === 'starter' ? null : run);
      note(run === 'starter' ? 'The starter is now in use.' : `The model of run ${run} is now in use.`);
    }),
  );
