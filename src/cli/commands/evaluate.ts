import { Command } from 'commander';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { choice, jsonOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const evaluateCommand = new Command('evaluate')
  .description("score a model against a split's gold")
  .argument('<project>')
  .addOption(choice('--split <name>', 'the split to score on', SPLITS).default('test'))
  .option('--model <file>', 'a model file in place of the model in use')
  .addOption(jsonOption())
  .action((path: string, flags: { split: Split; model?: string; json?: boolean }) =>
    asLead(path, async (project) => {
      const { evaluate } = await import('../../studio/evaluate.ts');
      const evaluation = await evaluate(project, { split: flags.split, file: flags.model });
      evaluation.notes.forEach(note);
      print(evaluation, flags, (score) => [
        `${score.split}: ${count(score.sentences, 'sentence')}, ${count(score.words, 'word')}`,
        ...Object.entries({
          F1: score.f1,
          precision: score.precision,
          recall: score.recall,
          'unknown-word recall': score.unknownWordRecall,
          'sentence accuracy': score.sentenceAccuracy,
        }).map(([name, value]) => `${name.padEnd(20)}${value?.toFixed(2).padStart(6) ?? '     -'}`),
      ]);
    }),
  );
