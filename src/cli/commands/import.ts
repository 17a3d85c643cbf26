import { Command } from 'commander';
import type { ImportPreview } from '../../studio/import/import.ts';
import type { ImportOptions } from '../../studio/import/scan.ts';
import { SPLITS } from '../../text/corpus.ts';
import { choice, jsonOption, withReadOptions } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

const holds = ({ sentences, words, documents, role }: ImportPreview) =>
  `${count(sentences, 'sentence')}${words && role !== 'raw' ? ` and ${count(words, 'word')}` : ''} in ${count(documents, 'document')}, as ${role}`;

export const importCommand = withReadOptions(new Command('import'))
  .description('add corpus files or raw text to a project, all or nothing')
  .argument('<project>')
  .argument('<path...>', 'files or folders')
  .addOption(
    choice('--as <role>', "gold by default; suggestion for an analyser's output", [
      'gold',
      'suggestion',
      'raw',
    ]),
  )
  .addOption(choice('--split <name>', 'put all of it in one split', SPLITS).conflicts('ids'))
  .option('--ids <folder>', 'take the splits from train.id, dev.id and test.id')
  .option('--annotator <name>', "add the boundaries as this person's layer")
  .option('--skip-errors', 'take the sentences that can be read, and list the rest')
  .option('--dry-run', 'only say what the files hold')
  .addOption(jsonOption())
  .action(
    (
      path: string,
      paths: string[],
      flags: Omit<ImportOptions, 'paths'> & { dryRun?: boolean; json?: boolean },
    ) =>
      asLead(path, async (project, lead) => {
        const { problemText } = await import('../../formats/lines.ts');
        const { importFiles, previewImport } = await import('../../studio/import/import.ts');
        const explain = (preview: ImportPreview) => {
          for (const { format, encoding, files } of preview.kinds)
            note(`Read ${count(files, 'file')} as ${format}, in ${encoding}.`);
          for (const { path, files, text } of preview.skipped) {
            note(`Passed over ${path}${files > 1 ? ` and ${files - 1} more` : ''}: ${text.en}`);
          }
          if (preview.problemCount) note(`Could not read ${count(preview.problemCount, 'place')}:`);
          for (const problem of preview.problems) note(`  ${problemText(problem).en}`);
          preview.notes.forEach(note);
        };
        if (flags.dryRun) {
          const preview = previewImport(project, { ...flags, paths }, terminalJob);
          explain(preview);
          return print(preview, flags, () => [`This holds ${holds(preview)}.`]);
        }
        const result = importFiles(project, lead, { ...flags, paths }, terminalJob);
        explain(result);
        print(result, flags, ({ added, splits, matched, updated }) => [
          `Read ${holds(result)}.`,
          `Added ${count(added, 'sentence')}${added ? ` (${SPLITS.map((split) => `${split} ${splits[split].toLocaleString('en')}`).join(', ')})` : ''}.`,
          ...(matched
            ? [
                `The project already had ${count(matched, 'sentence')}, of which ${updated.toLocaleString('en')} gained annotation.`,
              ]
            : []),
        ]);
      }),
  );
