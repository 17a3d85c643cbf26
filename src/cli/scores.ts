import type { Command } from 'commander';
import { expandHome } from '../home.ts';
import type { Project } from '../project/project.ts';
import type { Comparison } from '../studio/evaluation/compare.ts';
import type { Errors } from '../studio/evaluation/errors.ts';
import type { Evaluation } from '../studio/evaluation/evaluate.ts';
import type { FieldErrors } from '../studio/evaluation/field-errors.ts';
import type { Scores } from '../studio/evaluation/scores.ts';
import { type Interval, pText } from '../text/statistics.ts';
import { type Gaps, wordsOf } from '../text/gaps.ts';
import { type Language, LANGUAGES } from '../text/message.ts';
import { choice, jsonOption, numberIn, overwriteOption } from './options.ts';
import { count, note, print } from './output.ts';
import { asLead } from './project.ts';

export interface ScoreFlags {
  top: number;
  report?: string;
  overwrite?: boolean;
  language: Language;
  json?: boolean;
}

export const withScoreOptions = (command: Command): Command =>
  command
    .option('--top <n>', 'list this many of the commonest errors and changed sentences', numberIn(0, 500), 0)
    .option('--report <file>', 'also write a report, as one HTML file', expandHome)
    .addOption(overwriteOption())
    .addOption(choice('--language <code>', "the report's language", LANGUAGES).default('en'))
    .addOption(jsonOption());

export const range = ({ low, high }: Interval): string => `[${low.toFixed(2)}, ${high.toFixed(2)}]`;
/** A field's name as the commands take it. */
export const measureName = (measure: string): string => (measure === 'all' ? 'all fields' : measure);
const cut = (text: string, gaps: Gaps) => wordsOf({ text, gaps }).join('|');
const section = (title: string, lines: string[]) => (lines.length ? ['', title, ...lines] : []);

function scoreLines({ name, genres, fields = {}, ...scores }: Scores): string[] {
  const row = (label: string, value: number | null) =>
    `${label.padEnd(20)}${(value?.toFixed(2) ?? '-').padStart(6)}`;
  return section(name.en, [
    `${row('F1', scores.f1)}  ${range(scores.interval)}`,
    row('precision', scores.precision),
    row('recall', scores.recall),
    row('unknown-word recall', scores.unknownWordRecall),
    row('sentence accuracy', scores.sentenceAccuracy),
    ...genres.map(
      ({ genre, f1, interval, sentences }) =>
        `${row('  F1 in a genre', f1)}  ${range(interval)}  ${genre} (${count(sentences, 'sentence')})`,
    ),
    ...Object.entries(fields).map(
      ([measure, { f1, interval, count, unseen }]) =>
        `${row(measureName(measure), f1)}  ${range(interval)}  of ${count.toLocaleString('en')}${unseen === null ? '' : `; ${unseen.toFixed(2)} without the sentences that the model met`}`,
    ),
  ]);
}

function comparisonLines({
  against,
  difference,
  interval,
  verdict,
  better,
  worse,
  fields = {},
}: Comparison): string[] {
  return [
    ...scoreLines(against),
    ...section(verdict.en, [
      `difference ${difference.toFixed(2)} ${range(interval)}; the first is better on ${count(better.count, 'sentence')} and worse on ${worse.count}`,
      ...Object.entries(fields).map(
        ([measure, one]) =>
          `difference ${one.difference.toFixed(2)} in ${measureName(measure)} (${pText(one.p)})`,
      ),
    ]),
    ...Object.entries({ Better: better, Worse: worse }).flatMap(([title, { examples }]) =>
      section(
        title,
        examples.flatMap(({ text, gold, system, against }) => [
          `gold    ${cut(text, gold)}`,
          `  first   ${cut(text, system)}`,
          `  second  ${cut(text, against)}`,
        ]),
      ),
    ),
  ];
}

const errorLines = ({ byString, byType }: Errors): string[] => [
  ...section(
    'Errors by string (gold, then the system)',
    byString.map(
      ({ count, text, gold, system }) =>
        `${`${count}`.padStart(5)}  ${cut(text, gold)}\t${cut(text, system)}`,
    ),
  ),
  ...section(
    'Errors by character types',
    byType.map(
      ({ count, before, after, kind }) =>
        `${`${count}`.padStart(5)}  ${kind} cut: ${before.en} + ${after.en}`,
    ),
  ),
];

const fieldErrorLines = ({ groups }: FieldErrors): string[] =>
  section(
    'Wrong fields (the word, the field, gold, then the system)',
    groups.map(({ count, word, field, gold, system }) =>
      [`${`${count}`.padStart(5)}  ${word}`, field, gold || '*', system || '*'].join('\t'),
    ),
  );

function shorten({ errors, fieldErrors, comparison }: Evaluation, top: number): void {
  const lists = [
    errors.byString,
    errors.byType,
    fieldErrors?.groups,
    comparison?.better.examples,
    comparison?.worse.examples,
  ];
  for (const list of lists) list?.splice(top);
}

/** Runs an evaluation on a project, prints it, and writes its report if asked. */
export const showScores = (
  path: string,
  flags: ScoreFlags,
  work: (project: Project) => Promise<Evaluation>,
) =>
  asLead(path, async (project) => {
    const { writeReport } = await import('../studio/evaluation/report.ts');
    const { projectName } = await import('../studio/overview/summary.ts');
    const { checkDestination } = await import('../destination.ts');
    const report = flags.report && { out: flags.report, overwrite: flags.overwrite };
    if (report) checkDestination(report);
    const evaluation = await work(project);
    if (report) writeReport(report, projectName(path), evaluation, flags.language);
    evaluation.notes.forEach(note);
    shorten(evaluation, flags.top);
    print(evaluation, flags, ({ split, folds, sentences, words, comparison, errors, fieldErrors }) => [
      `${split ?? 'train and dev'}: ${count(sentences, 'sentence')}, ${count(words, 'word')}`,
      ...scoreLines(evaluation),
      ...(folds ? [`F1 by fold           ${folds.map(({ f1 }) => f1.toFixed(2)).join('  ')}`] : []),
      ...(comparison ? comparisonLines(comparison) : []),
      ...errorLines(errors),
      ...(fieldErrors ? fieldErrorLines(fieldErrors) : []),
    ]);
  });
