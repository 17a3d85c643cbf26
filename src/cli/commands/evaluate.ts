import { Command } from 'commander';
import type { CrossValidation } from '../../studio/evaluation/cross-validate.ts';
import type { EvaluateOptions } from '../../studio/evaluation/evaluate.ts';
import { SPLITS } from '../../text/corpus.ts';
import { RUN_OPTIONS, THETA } from '../../training/presets.ts';
import { choice, numberIn } from '../options.ts';
import { terminalJob } from '../output.ts';
import { type ScoreFlags, showScores, withScoreOptions } from '../scores.ts';
import { backendOption, dictionaryOption, presetOption, withOptions } from '../training.ts';

const SYSTEMS = "current, starter, run:N, a model file, or import:N for an analyser's output";

const splitOption = () => choice('--split <name>', 'the split to score on', SPLITS).default('test');

const score = (path: string, flags: EvaluateOptions & ScoreFlags) =>
  showScores(path, flags, async (project) => {
    const { evaluate } = await import('../../studio/evaluation/evaluate.ts');
    return evaluate(project, flags);
  });

export const evaluateCommand = withScoreOptions(
  new Command('evaluate')
    .description("score a model against a split's gold")
    .argument('<project>')
    .addOption(splitOption())
    .option('--model <model>', `${SYSTEMS}; the model in use unless given`),
).action(score);

export const compareCommand = withScoreOptions(
  new Command('compare')
    .description("score two models, or a model and an analyser's output, with a paired test")
    .argument('<project>')
    .argument('<first>', SYSTEMS)
    .argument('<second>', 'the same')
    .addOption(splitOption()),
).action((path: string, model: string, against: string, flags: EvaluateOptions & ScoreFlags) =>
  score(path, { ...flags, model, against }),
);

export const crossValidateCommand = withScoreOptions(
  withOptions(new Command('cross-validate'), {
    theta: THETA,
    epochs: RUN_OPTIONS.epochs,
    seed: RUN_OPTIONS.seed,
  })
    .description('score a way of training on all of train and dev, by document, leaving test alone')
    .argument('<project>')
    .option('--folds <n>', 'the number of models to train', numberIn(2, 20), 5)
    .addOption(presetOption())
    .option('--from <model>', 'as for train')
    .addOption(dictionaryOption())
    .addOption(backendOption()),
).action((path: string, flags: CrossValidation & ScoreFlags & { dictionary?: string[] }) =>
  showScores(path, flags, async (project) => {
    const { crossValidate } = await import('../../studio/evaluation/cross-validate.ts');
    return crossValidate(project, { ...flags, dictionaries: flags.dictionary }, terminalJob);
  }),
);
