import { Command } from 'commander';
import { FORMAT_NAMES } from '../../formats/types.ts';
import type { ScoreOptions } from '../../studio/evaluation/score-files.ts';
import { choice, encodingOption, headerRow, type JsonFlag, jsonOption } from '../options.ts';
import { note, print } from '../output.ts';
import { measureName } from '../scores.ts';

export const scoreCommand = new Command('score')
  .description("score any analyser's output against gold, over word spans and the fields that both have")
  .argument('<gold>', 'a file or folder')
  .argument('<system>', 'a file or folder with the same text; - is standard input')
  .addOption(choice('--gold-format <format>', '(default: recognised)', FORMAT_NAMES))
  .addOption(choice('--system-format <format>', '(default: recognised)', FORMAT_NAMES))
  .addOption(encodingOption('--gold-encoding <encoding>', '(default: recognised)'))
  .addOption(encodingOption('--system-encoding <encoding>', '(default: recognised)'))
  .option('--gold-column <name>', "a table's column of words, by header or number")
  .option('--system-column <name>', 'likewise')
  .option('--gold-header <row>', "the row of a table's header, or none; recognised unless given", headerRow)
  .option('--system-header <row>', 'likewise', headerRow)
  .option('--gold-sheet <name>', 'the only sheet of a workbook to read')
  .option('--system-sheet <name>', 'likewise')
  .addOption(jsonOption())
  .action(async (gold: string, system: string, options: ScoreOptions & JsonFlag) => {
    const { scoreFiles } = await import('../../studio/evaluation/score-files.ts');
    const score = scoreFiles(gold, system, options);
    if (score.unscored) note(`Gold sentences with undecided gaps are not scored: ${score.unscored}.`);
    print(score, options, ({ f1, precision, recall, words, sentences, sentenceAccuracy, fields = {} }) => [
      `F1 ${f1.toFixed(2)}  precision ${precision.toFixed(2)}  recall ${recall.toFixed(2)}`,
      `${words} words in ${sentences} sentences, ${sentenceAccuracy.toFixed(2)}% of them without an error`,
      ...Object.entries(fields).map(
        ([measure, score]) =>
          `${measureName(measure).padEnd(16)}F1 ${score.f1.toFixed(2)}  precision ${score.precision.toFixed(2)}  recall ${score.recall.toFixed(2)}  of ${score.count}`,
      ),
    ]);
  });
