import { Command } from 'commander';
import { expandHome } from '../../home.ts';
import type { Run } from '../../studio/models/runs.ts';
import { forCommandLine } from '../../text/message.ts';
import { type JsonFlag, jsonOption, numberIn, overwriteOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead, subcommandsOf } from '../project.ts';
import { exportLines } from '../runs.ts';
import { describeRun } from '../training.ts';

function runLines(
  { id, kind, state, hasModel, resumable, startedAt, record }: Run,
  active: number | null,
): string[] {
  const { settings, data, dev, seconds, heldBack, failure } = record;
  const kept = id === active ? 'in use' : !hasModel ? 'deleted' : heldBack ? 'held back' : 'kept';
  const columns = [
    `run:${id}`.padEnd(8),
    `${startedAt.slice(0, 16)}Z`,
    (state === 'done' ? kept : state).padEnd(9),
    `dev F1 ${dev?.f1.toFixed(2) ?? '-'}`.padEnd(13),
    `${kind === 'full' ? '' : `${kind} `}${describeRun(settings)}, ${count(data.sentences, 'sentence')}${seconds ? `, ${seconds.toFixed(1)} s` : ''}`,
  ];
  const remarks = [
    !!dev?.seen &&
      `It has learnt ${dev.seen} of the ${dev.sentences} dev sentences, so its score is too good.`,
    failure && forCommandLine(failure),
    resumable && `To resume it: kireme train PROJECT --resume ${id}`,
  ];
  return [columns.join('  '), ...remarks.flatMap((remark) => (remark ? `          ${remark}` : []))];
}

export const runsCommand = new Command('runs')
  .description("list the runs, newest first, and the analysers' outputs that can be scored")
  .argument('<project>')
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { activeRun, scoredRuns } = await import('../../studio/models/runs.ts');
      const { rescore } = await import('../../studio/models/dev-scores.ts');
      const { listAnalysers } = await import('../../project/analysers.ts');
      const active = activeRun(project)?.id ?? null;
      const runs = scoredRuns(project, await rescore(project));
      const analysers = listAnalysers(project).map(({ id, label }) => ({ id, label }));
      if (!runs.length) note('There is no run yet.');
      print({ active, runs, analysers }, flags, () => [
        ...runs.flatMap((run) => runLines(run, active)),
        ...analysers.map(({ id, label }) => `import:${id}  ${label}`),
      ]);
    }),
  );

export const modelCommand = new Command('model').description("export, import or delete a run's model");

const runNumber = ['<run>', "a run's number", numberIn(1, 2 ** 31)] as const;
const subcommand = subcommandsOf(modelCommand);

subcommand('export', "write a model to a file, with the project's words, and say on what terms its data came")
  .argument('<run>', "a run's number, or current for the model in use", (value) =>
    value === 'current' ? value : numberIn(1, 2 ** 31)(value),
  )
  .argument('<file>', 'such as model.kmodel', expandHome)
  .addOption(overwriteOption())
  .action(
    (path: string, asked: number | 'current', file: string, flags: JsonFlag & { overwrite?: boolean }) =>
      asLead(path, async (project) => {
        const { exportModel } = await import('../../studio/models/model-files.ts');
        const { activeRun } = await import('../../studio/models/runs.ts');
        const run = asked === 'current' ? (activeRun(project)?.id ?? null) : asked;
        const exported = exportModel(project, run, { ...flags, out: file });
        print({ run, file, words: exported.words, recipe: exported.recipe }, flags, () =>
          exportLines(file, exported),
        );
      }),
  );

subcommand('import', 'keep a model file in the project, as a run of its own')
  .argument('<file>')
  .action((path: string, file: string, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { importModel } = await import('../../studio/models/model-files.ts');
      const { id, record } = await importModel(project, file);
      record.notes.forEach(note);
      print({ run: id, ...record }, flags, () => [
        `Imported as run ${id}. To use it: kireme use ${path} ${id}`,
      ]);
    }),
  );

subcommand('delete', "free the space of a model or a checkpoint; the run's settings stay")
  .argument(...runNumber)
  .action((path: string, run: number, flags: JsonFlag) =>
    asLead(path, async (project) => {
      const { deleteRunModel } = await import('../../studio/models/runs.ts');
      deleteRunModel(project, run);
      print({ run }, flags, () => [`Deleted the model or checkpoint of run ${run}.`]);
    }),
  );
