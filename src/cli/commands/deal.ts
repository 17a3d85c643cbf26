import { Command, InvalidArgumentError, Option } from 'commander';
import type { DealOptions } from '../../studio/splits/deal.ts';
import { SPLITS } from '../../text/corpus.ts';
import { choice, type JsonFlag, jsonOption, numberIn } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

function parseShares(value: string): DealOptions['shares'] {
  if (!/^\d+(\.\d+)?(\/\d+(\.\d+)?){2}$/.test(value))
    throw new InvalidArgumentError('Give train/dev/test, such as 80/10/10.');
  const parts = value.split('/').map(Number);
  // 8/1/1 and 0.8/0.1/0.1 are common ways to write 80/10/10.
  const scale = [10, 100].find((times) => Math.abs(times * (parts[0] + parts[1] + parts[2]) - 100) < 1e-6);
  const [train, dev, test] = parts.map((part) => part * (scale ?? 1));
  return { train, dev, test };
}

export const dealCommand = new Command('deal')
  .description('deal the documents to train, dev and test again')
  .argument('<project>')
  .option('--seed <n>', 'another seed gives another deal', numberIn(0, 2 ** 31 - 1))
  .option('--shares <train/dev/test>', 'percentages that add up to 100, such as 80/10/10', parseShares)
  .addOption(
    choice('--preset <name>', 'the proportions of that corpus in the window-network paper', [
      'kc',
      'knbc',
      'bccwj',
    ]).conflicts('shares'),
  )
  .option('--stratify', 'give each genre the same proportions')
  .addOption(
    new Option('--ids <folder>', 'follow train.id, dev.id and test.id').conflicts([
      'seed',
      'shares',
      'preset',
      'stratify',
    ]),
  )
  .option('--dry-run', 'only say what would happen')
  .addOption(jsonOption())
  .action((path: string, flags: DealOptions & JsonFlag) =>
    asLead(path, async (project, lead) => {
      const { dealAgain } = await import('../../studio/splits/deal.ts');
      const result = await dealAgain(project, lead, flags);
      for (const { run, sentences } of result.exposed) {
        note(
          `Warning: ${run === null ? 'the starter' : `the model of run ${run}`} was trained on ${count(sentences, 'sentence')} of the new test split.`,
        );
      }
      print(result, flags, ({ sentences, gold, moved }) => [
        ...SPLITS.map(
          (split) =>
            `${split}: ${count(sentences[split], 'sentence')}, ${gold[split].toLocaleString('en')} with gold`,
        ),
        `${count(moved, 'sentence')} ${flags.dryRun ? 'would move' : 'moved'}.`,
      ]);
    }),
  );
