import { Command } from 'commander';
import { PRESETS } from '../../model/types.ts';
import type { CrossValidation } from '../../studio/evaluation/cross-validate.ts';
import type { EvaluateOptions } from '../../studio/evaluation/evaluate.ts';
import { SPLITS } from '../../text/corpus.ts';
import { choice, numberIn } from '../options.ts';
import { terminalJob } from '../output.ts';
import { type ScoreFlags, showScores, withScoreOptions } from '../scores.ts';
import { backendOption, dictionaryOption, epochsOption } from '../training.ts';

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
  new Command('cross-validate')
    .description('score a way of training on all of train and dev, by document, leaving test alone')
    .argument('<project>')
    .option('--folds <n>', 'the number of models to train', numberIn(2, 20), 5)
    .addOption(choice('--preset <name>', 'as for train', PRESETS))
    .option('--from <model>', 'as for train')
    .addOption(dictionaryOption())
    .option('--theta <x>', 'as for train', numberIn(0, 0.5, { whole: false }))
    .addOption(epochsOption())
    .option('--seed <n>', 'for the folds and the training; 1 unless given', numberIn(0, 2 ** 31 - 1))
    .addOption(backendOption()),
).action((path: string, flags: CrossValidation & ScoreFlags & { dictionary?: string[] }) =>
  showScores(path, flags, async (project) => {
    const { crossValidate } = await import('../../studio/evaluation/cross-validate.ts');
    return crossValidate(project, { ...flags, dictionaries: flags.dictionary }, terminalJob);
  }),
);
