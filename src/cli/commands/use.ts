import { Command } from 'commander';
import { KiremeError } from '../../text/message.ts';
import { jsonOption, numberIn } from '../options.ts';
import { print } from '../output.ts';
import { asLead } from '../project.ts';

export const useCommand = new Command('use')
  .description("put a run's model to use, roll back to the one before, or go back to the starter")
  .argument('<project>')
  .argument('<run>', "a run's number, previous or starter", (value) =>
    value === 'starter' || value === 'previous' ? value : numberIn(1, 2 ** 31)(value),
  )
  .addOption(jsonOption())
  .action((path: string, asked: number | 'starter' | 'previous', flags: { json?: boolean }) =>
    asLead(path, async (project) => {
      const { activateRun, earlierModel } = await import('../../studio/training/runs.ts');
      const chosen =
        asked === 'previous' ? earlierModel(project) : { run: asked === 'starter' ? null : asked };
      if (!chosen) {
        throw new KiremeError({
          en: 'There is no earlier model to roll back to. kireme runs lists those that are kept.',
          ja: '戻せるモデルがありません。残っているモデルは kireme runs で確認できます。',
        });
      }
      activateRun(project, chosen.run);
      print(chosen, flags, ({ run }) => [
        `${run === null ? 'The starter' : `The model of run ${run}`} is now in use.`,
      ]);
    }),
  );
