// What the commands that train have in common. Their options come from the networks' descriptors.
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { expandHome } from '../home.ts';
import type { Project } from '../project/project.ts';
import type { Job } from '../studio/jobs/job.ts';
import type { RunSettings } from '../studio/models/settings.ts';
import { KiremeError } from '../text/message.ts';
import {
  DEFAULT_PRESET,
  DESCRIPTORS,
  NETWORK_OPTIONS,
  type Option as Described,
  type OptionValues,
  PRESETS,
} from '../training/presets.ts';
import { BACKENDS, type TrainingEvent } from '../training/types.ts';
import { choice, numberIn } from './options.ts';
import { count, note, showProgress } from './output.ts';
import { asLead } from './project.ts';

/** A run records its paths whole, so that it can be resumed from any folder, or on screen. */
export const wholePath = (path: string): string => (path === '-' ? path : resolve(expandHome(path)));
export const wholePaths = (path: string, earlier: string[] = []): string[] => [...earlier, wholePath(path)];
export const modelSource = (name: string): string =>
  /^(scratch|starter|current|run:\d+)$/.test(name) ? name : wholePath(name);

function describedOption(name: string, option: Described): Option {
  const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
  const owners = PRESETS.filter((preset) => DESCRIPTORS[preset].options[name] === option);
  const help = [
    (option.hint ?? option.label).en.replace(/^[A-Z]/, (capital) => capital.toLowerCase()).replace(/\.$/, ''),
    owners.length && `for ${owners.join(', ')}`,
    'min' in option && `${option.min} to ${option.max}`,
    'step' in option && `a multiple of ${option.step}`,
    'default' in option ? `${option.default} unless given` : 'min' in option && 'automatic unless given',
  ];
  const text = help.filter(Boolean).join('; ');
  if (option.type === 'flag') return new Option(flag, text);
  if (option.type === 'file') return new Option(`${flag} <file>`, text).argParser(wholePath);
  if (option.type === 'choice') return choice(`${flag} <name>`, text, Object.keys(option.choices));
  const whole = option.type === 'integer';
  return new Option(`${flag} <${whole ? 'n' : 'x'}>`, text).argParser(
    numberIn(option.min, option.max, { whole }),
  );
}

export const withOptions = (command: Command, options: Record<string, Described>): Command =>
  Object.entries(options).reduce(
    (_, [name, option]) => command.addOption(describedOption(name, option)),
    command,
  );

export const presetOption = (presets = PRESETS, usual = DEFAULT_PRESET): Option =>
  choice('--preset <name>', `${usual} unless given`, presets);

export const backendOption = (): Option =>
  choice('--backend <name>', 'auto unless given', ['auto', ...BACKENDS]);

export const dictionaryOption = (): Option =>
  new Option(
    '--dictionary <path>',
    'a word list, a MeCab CSV or a folder of them; may be repeated',
  ).argParser(wholePaths);

export const checkpointOption = (): Option =>
  new Option(
    '--checkpoint-seconds <n>',
    'how often progress is saved, so that the same command can resume; 60 unless given',
  ).argParser(numberIn(0, 86_400));

function showTraining(event: TrainingEvent): void {
  if (event.type === 'start') {
    const theta = event.theta ? `, θ = ${+event.theta.toFixed(3)}` : '';
    note(
      event.trials
        ? `Searching on ${event.backend}: ${count(event.trials, 'model')}, ${count(event.epochs, 'epoch')} in all.`
        : `Training on ${event.backend}: ${count(event.epochs, 'epoch')}${theta}.`,
    );
  } else if (event.type === 'note') note(event.text);
  else {
    const line = `epoch ${event.epoch.toFixed(2)}  loss ${event.loss.toFixed(4)}`;
    if (event.devF1 !== undefined) note(`${line}  dev F1 ${event.devF1.toFixed(2)}`);
    else if (event.perplexity !== undefined)
      note(`${line}  held-out perplexity ${event.perplexity.toFixed(2)}`);
    else showProgress(line);
  }
}

const CANCELLED = {
  en: 'Training was cancelled. The same command resumes from the last checkpoint, if it had reached one.',
  ja: '学習を中止しました。チェックポイントがあれば、同じコマンドで続きから再開できます。',
};

/** Shows a trainer's progress, and cancels it on Ctrl+C. */
export function trainingJob(): Job {
  const cancel = new AbortController();
  process.once('SIGINT', () => cancel.abort(new KiremeError(CANCELLED)));
  return { training: showTraining, signal: cancel.signal };
}

/** For the commands that work with or without `--project`. */
export const inProjectIfAny = <Result>(
  path: string | undefined,
  work: (project: Project | null) => Promise<Result>,
) => (path ? asLead(path, work) : work(null));

/** A run's preset, what it started from, and what sets it apart from a plain run. */
export function describeRun(settings: RunSettings): string {
  const { preset, from, search, rawText } = settings;
  const [file] = Object.keys(NETWORK_OPTIONS).flatMap((name) =>
    NETWORK_OPTIONS[name].type === 'file' ? ((settings as OptionValues)[name] as string) || [] : [],
  );
  return `${preset} from ${file ?? from}${search ? `, searching ${search}` : ''}${rawText ? ', with raw text' : ''}`;
}
