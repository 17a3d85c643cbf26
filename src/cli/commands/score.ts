import { Command } from 'commander';
import { FORMAT_NAMES } from '../../formats/types.ts';
import type { ScoreOptions } from '../../studio/evaluation/score-files.ts';
import { choice, encodingOption, jsonOption } from '../options.ts';

export const scoreCommand = new Command('score')
  .description("score any analyser's output against gold, over word spans")
  .argument('<gold>', 'a file or folder')
  .argument('<system>', 'a file or folder with the same text; - is standard input')
  .addOption(choice('--gold-format <format>', '(default: recognised)', FORMAT_NAMES))
  .addOption(choice('--system-format <format>', '(default: recognised)', FORMAT_NAMES))
  .addOption(encodingOption('--gold-encoding <encoding>', '(default: recognised)'))
  .addOption(encodingOption('--system-encoding <encoding>', '(default: recognised)'))
  .addOption(jsonOption())
  .action(async (gold: string, system: string, options: ScoreOptions & { json?: boolean }) => {
    const { scoreFiles } = await import('../../studio/evaluation/score-files.ts');
    const score = scoreFiles(gold, system, options);
    if (score.unscored)
      console.error(`Gold sentences with undecided gaps are not scored: ${score.unscored}.`);
    if (options.json) return console.log(JSON.stringify(score));
    const [f1, precision, recall, exact] = [
      score.f1,
      score.precision,
      score.recall,
      score.sentenceAccuracy,
    ].map((value) => value.toFixed(2));
    console.log(`F1 ${f1}  precision ${precision}  recall ${recall}`);
    console.log(`${score.words} words in ${score.sentences} sentences, ${exact}% of them without an error`);
  });
