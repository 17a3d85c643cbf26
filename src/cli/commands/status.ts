import { Argument, Command } from 'commander';
import type { Tally } from '../../studio/cache/gold-cache.ts';
import type { Finish } from '../../studio/finish/finish-line.ts';
import type { Pace } from '../../studio/overview/activity.ts';
import type { Forecast } from '../../studio/overview/forecast.ts';
import type { Overview } from '../../studio/overview/overview.ts';
import type { ProjectSummary } from '../../studio/overview/summary.ts';
import { type JsonFlag, jsonOption, repeated } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';
import { devScoreText } from '../runs.ts';
import { range } from '../scores.ts';

const SWITCHES = { 'learn-as-you-go': 'learnAsYouGo', 'assist-held-out': 'assistHeldOut' } as const;

const cells = (values: (number | string)[]) =>
  values.map((value) => value.toLocaleString('en').padStart(11)).join('');

const tallyLine = (name: string, { sentences, complete, partial, gaps }: Tally & { sentences?: number }) =>
  `${cells([sentences ?? '', complete, partial, gaps])}  ${name}`;

const paceText = ({ day, week, perHour }: Pace) =>
  `${count(day, 'question')} in 24 hours, ${week} in 7 days${perHour ? `, ${Math.round(perHour.items)} an hour` : ''}`;

const forecastLine = ({ next }: Forecast) =>
  `The next ${next.sentences} sentences should add ${next.gain.toFixed(2)} ${range(next)} to F1.`;

function finishLines({ remaining, finish }: Finish): string[] {
  if (!remaining?.gaps) return [finish.verdict.en];
  const { errors, low, high, gaps, f1, f1Low, f1High, sample } = remaining;
  const [least, most] = [low, high].map((value) => value.toLocaleString('en'));
  return [
    `Errors left: about ${errors.toLocaleString('en')} in ${count(gaps, 'undecided gap')} (90%: ${least} to ${most}), judged by ${count(sample.sentences, 'random gold sentence')}`,
    `F1 if the model fills them: ${f1.toFixed(2)} (${f1Low.toFixed(2)} to ${f1High.toFixed(2)}); ${finish.target === null ? 'to aim at one: kireme set PROJECT target F1' : `target ${finish.target}`}`,
    finish.verdict.en,
    ...finish.short.map(
      ({ split, sentences }) => `${split} needs about ${count(sentences, 'more sentence')}.`,
    ),
  ];
}

function statusLines(status: ProjectSummary & Overview & Finish): string[] {
  const { model, dev, starterDev, flags, forecast, noForecast } = status;
  const using = !model ? 'none' : model.run === null ? 'the starter' : `run ${model.run}`;
  return [
    cells(['sentences', 'complete', 'partial', 'gaps']),
    ...Object.entries(status.splits).map(([split, tally]) => tallyLine(split, tally)),
    '',
    ...status.sources.map((source) => tallyLine(source.label, source)),
    '',
    ...status.annotators.map((person) => tallyLine(`${person.name}: ${paceText(person.pace)}`, person)),
    '',
    `Model in use: ${using}${dev ? `, ${devScoreText(dev)}` : ''}`,
    ...(starterDev && model?.run ? [`The starter: ${devScoreText(starterDev)}`] : []),
    ...Object.entries(status.effort).flatMap(([unit, points]) =>
      points.length
        ? `Corrections per 100 gaps, by ${unit}: ${points.map(({ corrections }) => corrections.toFixed(1)).join(' ')}`
        : [],
    ),
    ...finishLines(status),
    forecast
      ? forecastLine(forecast)
      : (noForecast?.en ?? 'To estimate what more gold will bring: kireme forecast'),
    ...Object.entries(SWITCHES).map(([name, key]) => `${name}: ${status[key] ? 'on' : 'off'}`),
    count(flags.count, 'open flag'),
    ...flags.first.map(({ annotatorName, note, text }) => `  ${text}\t${annotatorName}: ${note}`),
  ];
}

export const statusCommand = new Command('status')
  .description(
    'show progress by split, source and annotator, the pace, the model in use, the errors left and open flags',
  )
  .argument('<project>')
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag) =>
    asLead(path, async (project, lead) => {
      const { Workspace } = await import('../../studio/cache/workspace.ts');
      const { rescore } = await import('../../studio/models/dev-scores.ts');
      const { overviewOf } = await import('../../studio/overview/overview.ts');
      const { summarise } = await import('../../studio/overview/summary.ts');
      const { finishOf } = await import('../../studio/finish/finish-line.ts');
      const workspace = new Workspace(project);
      print(
        {
          ...(await summarise(workspace, lead)),
          ...overviewOf(workspace, lead, await rescore(project)),
          ...(await finishOf(workspace)),
        },
        flags,
        statusLines,
      );
    }),
  );

export const forecastCommand = new Command('forecast')
  .description(
    'measure the learning curve on parts of train, and estimate what 500 more sentences will bring',
  )
  .argument('<project>')
  .option('--from <model>', 'starter, scratch or a model file; where the model in use started unless given')
  .option('--dictionary <path>', 'beside those of the model in use; may be repeated', repeated)
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag & { from?: string; dictionary?: string[] }) =>
    asLead(path, async (project) => {
      const { measureForecast } = await import('../../studio/overview/forecast.ts');
      const forecast = await measureForecast(
        project,
        { from: flags.from, dictionaries: flags.dictionary },
        terminalJob,
      );
      forecast.notes.forEach(note);
      print(forecast, flags, ({ curve }) => [
        cells(['gaps', 'dev F1']),
        ...curve.map(({ gaps, f1 }) => cells([gaps, f1.toFixed(2)])),
        forecastLine(forecast),
      ]);
    }),
  );

export const setCommand: Command = new Command('set')
  .description('set the F1 to aim at, or turn background updates or suggestions for dev and test on or off')
  .argument('<project>')
  .addArgument(new Argument('<name>').choices(['target', ...Object.keys(SWITCHES)]))
  .argument('<value>', 'on or off; for target, an F1 such as 99.5, or off')
  .addOption(jsonOption())
  .action((path: string, name: keyof typeof SWITCHES | 'target', given: string, flags: JsonFlag) => {
    const isTarget = name === 'target';
    if (given !== 'off' && !(isTarget ? +given >= 1 && +given <= 100 : given === 'on')) {
      const wanted = isTarget ? 'an F1 from 1 to 100, such as 99.5, or off' : 'on or off';
      setCommand.error(`error: '${given}' is not a value for ${name}. Give ${wanted}.`);
    }
    return asLead(path, async (project, lead) => {
      const { commit } = await import('../../project/log.ts');
      const { settingChange } = await import('../../project/settings.ts');
      const key = isTarget ? 'targetF1' : SWITCHES[name];
      const value = isTarget ? +given || null : given === 'on';
      commit(project, lead, { action: 'setting', changes: [settingChange(key, value)] });
      print({ [key]: value }, flags, () => [`${name}: ${given}`]);
    });
  });
