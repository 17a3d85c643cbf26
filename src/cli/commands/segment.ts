import { readFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { expandHome } from '../../home.ts';
import { type Encoding, FORMAT_NAMES, type FormatName } from '../../formats/types.ts';
import { starterFor } from '../../studio/models/starter.ts';
import type { Standard } from '../../text/corpus.ts';
import { KiremeError, located } from '../../text/message.ts';
import { choice, encodingOption, numberIn, overwriteOption, withTableOptions } from '../options.ts';
import { note } from '../output.ts';

interface Flags {
  model?: string;
  project?: string;
  standard?: Standard;
  format: FormatName;
  encoding?: Encoding;
  threads?: number;
  tags?: boolean;
}

async function modelOf({ model, project, standard = 'juman' }: Flags): Promise<Uint8Array> {
  if (project !== undefined) return (await import('../../studio/models/bytes.ts')).activeModelOf(project);
  const bytes = model === undefined ? starterFor(standard) : readFileSync(model);
  if (bytes) return bytes;
  throw new KiremeError({
    en: 'The starter is missing from this installation. Name a model with --model.',
    ja: '初期モデルが見つかりません。--model でモデルを指定してください。',
  });
}

export const segmentCommand = withTableOptions(new Command('segment'))
  .description('cut each line into words, with the JUMAN starter unless a model is named')
  .argument(
    '[file...]',
    'text, .docx, or a table, which comes back with a column of words; standard input if none is named, or for -',
  )
  .addOption(new Option('--model <file>', 'a model file').conflicts('project'))
  .option('--project <project>', "the project's model in use, with its dictionary")
  .addOption(
    choice('--standard <name>', 'whose starter to use; juman unless given', ['juman', 'unidic']).conflicts([
      'model',
      'project',
    ]),
  )
  .addOption(choice('--format <name>', 'the output format', FORMAT_NAMES).default('words'))
  .addOption(encodingOption('--encoding <name>', "the input's, recognised unless given; output is UTF-8"))
  .option(
    '--out <file>',
    'the file to write, such as NAME.xlsx for a workbook (default: standard output)',
    expandHome,
  )
  .addOption(overwriteOption())
  .option('--tags', 'add parts of speech and the other fields to jsonl and the KyTea formats too')
  .option('--no-tags', 'leave the fields out of a format that has columns for them')
  .option('--threads <n>', 'one for each core, up to 4, or 2 with fields, unless given', numberIn(1, 64))
  .action(async (files: string[], flags: Flags) => {
    const { segmentToOutput } = await import('../../studio/segment/index.ts');
    const paths = files.length ? files.map((file) => (file === '-' ? null : file)) : [null];
    try {
      (await segmentToOutput(paths, { ...flags, model: await modelOf(flags) })).forEach(note);
    } catch (error) {
      const named = flags.model && error instanceof KiremeError && error.code === 'model-file';
      throw named ? new KiremeError(located(flags.model!, error.text)) : error;
    }
  });
