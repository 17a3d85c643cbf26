import { Command } from 'commander';
import type { Inputs } from '../../formats/reading/inputs.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Project } from '../../project/project.ts';
import type { ImportResult } from '../../studio/import/import.ts';
import type { GroupPreview, ImportPreview } from '../../studio/import/preview.ts';
import type { ImportOptions } from '../../studio/import/plan.ts';
import { SPLITS } from '../../text/corpus.ts';
import { composed, forCommandLine, KiremeError } from '../../text/message.ts';
import { choice, type JsonFlag, jsonOption, withReadOptions } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

type Flags = Omit<ImportOptions, 'paths'> & JsonFlag & { dryRun?: boolean };

const holds = ({ sentences, words, documents, roles }: ImportPreview) =>
  `${count(sentences, 'sentence')}${words ? ` and ${count(words, 'word')}` : ''} in ${count(documents, 'document')}${roles.length ? `, as ${roles.join(' and ')}` : ''}`;

function groupLine({ files, names, format, encoding, table, role, split, question }: GroupPreview): string {
  const which = `${count(files, 'file')} (${names.join(', ')}${files > names.length ? ', …' : ''}${table?.sheet ? `, sheet "${table.sheet}"` : ''})`;
  if (question)
    return `Not settled: ${which}. ${question.about === 'role' ? forCommandLine(question.text) : 'See below.'}`;
  const how = table?.sheet || format === 'docx' ? format : `${format}, in ${encoding}`;
  return `Read ${which} as ${how}${role && role !== 'raw' ? `, taken as ${role}` : ''}${split ? `, for ${split}` : ''}.`;
}

async function explain(preview: ImportPreview, inputs: Inputs): Promise<void> {
  const { problemText } = await import('../../formats/bytes/lines.ts');
  for (const group of preview.groups) note(groupLine(group));
  for (const { path, files, text } of preview.skipped)
    note(`Passed over ${path}${files > 1 ? ` and ${files - 1} more` : ''}: ${forCommandLine(text)}`);
  if (preview.problemCount) note(`Could not read ${count(preview.problemCount, 'place')}:`);
  for (const problem of preview.problems) note(`  ${inputs.relabel(forCommandLine(problemText(problem)))}`);
  preview.notes.forEach(note);
}

function resultLines(result: ImportResult): string[] {
  const { added, splits, matched, updated } = result;
  const where = SPLITS.map((split) => `${split} ${splits[split].toLocaleString('en')}`).join(', ');
  const lines = [`Read ${holds(result)}.`, `Added ${count(added, 'sentence')}${added ? ` (${where})` : ''}.`];
  if (matched)
    lines.push(
      `The project already had ${count(matched, 'sentence')}, of which ${updated.toLocaleString('en')} gained annotation.`,
    );
  return lines;
}

async function importAndPrint(project: Project, lead: Actor, options: ImportOptions & Flags, inputs: Inputs) {
  if (options.dryRun) {
    const { previewImport } = await import('../../studio/import/preview.ts');
    const preview = previewImport(project, options, terminalJob);
    await explain(preview, inputs);
    return print(preview, options, () => [`This holds ${holds(preview)}.`]);
  }
  const { importFiles } = await import('../../studio/import/import.ts');
  const result = importFiles(project, lead, options, terminalJob);
  await explain(result, inputs);
  print(result, options, resultLines);
}

export const importCommand = withReadOptions(new Command('import'))
  .description('add corpus files or raw text to a project, all or nothing')
  .argument('<project>')
  .argument('<path...>', 'files or folders; - is standard input')
  .addOption(
    choice(
      '--as <role>',
      "gold if people checked the words, suggestion for an analyser's output; words, kytea and bmes need it",
      ['gold', 'suggestion', 'raw'],
    ),
  )
  .addOption(choice('--split <name>', 'put all of it in one split', SPLITS).conflicts('ids'))
  .option('--ids <folder>', 'take the splits from train.id, dev.id and test.id')
  .option('--annotator <name>', "add the cuts and fields as this person's work")
  .option('--skip-errors', 'take the sentences that can be read, and list the rest')
  .option('--dry-run', 'only say what the files hold')
  .addOption(jsonOption())
  .action((path: string, named: string[], flags: Flags) =>
    asLead(path, async (project, lead) => {
      const inputs = new (await import('../../formats/reading/inputs.ts')).Inputs();
      try {
        await importAndPrint(
          project,
          lead,
          { ...flags, paths: named.map((one) => inputs.fileOf(one)) },
          inputs,
        );
      } catch (error) {
        if (!(error instanceof KiremeError)) throw error;
        throw new KiremeError(
          composed((say) => inputs.relabel(say(error.text))),
          error.code,
        );
      } finally {
        inputs.close();
      }
    }),
  );
