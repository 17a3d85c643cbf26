import { Command } from 'commander';
import { type JsonFlag, jsonOption, numberIn } from '../options.ts';
import { print } from '../output.ts';
import { asLead } from '../project.ts';

export const useCommand = new Command('use')
  .description("put a run's model to use, roll back to the one before, or go back to the starter")
  .argument('<project>')
  .argument('<run>', "a run's number, previous or starter", (value) =>
    value === 'starter' || value === 'previous' ? value : numberIn(1, 2 ** 31)(value),
  )
  .addOption(jsonOption())
  .action((path: string, asked: number | 'starter' | 'previous', flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { activateRun, rollBack } = await import('../../studio/models/runs.ts');
      const chosen = asked === 'previous' ? rollBack(project) : { run: asked === 'starter' ? null : asked };
      if (asked !== 'previous') activateRun(project, chosen.run);
      print(chosen, flags, ({ run }) => [
        `${run === null ? 'The starter' : `The model of run ${run}`} is now in use.`,
      ]);
    }),
  );
