import { Command } from 'commander';
import { expandHome } from '../../home.ts';
import type { DistillOptions } from '../../studio/models/distill.ts';
import { STANDARDS } from '../../text/corpus.ts';
import { DEFAULT_STUDENT, DESCRIPTORS, RUN_OPTIONS, STUDENTS } from '../../training/presets.ts';
import { choice, jsonOption, overwriteOption, repeated, withReadOptions } from '../options.ts';
import { count, note, print } from '../output.ts';
import {
  backendOption,
  checkpointOption,
  dictionaryOption,
  inProjectIfAny,
  presetOption,
  trainingJob,
  withOptions,
} from '../training.ts';

type Flags = Omit<DistillOptions, 'teachers' | 'paths' | 'dictionaries'> & {
  teacher: string[];
  text?: string[];
  dictionary?: string[];
  project?: string;
  json?: boolean;
};

/** A student's own options, less those that distillation fixes. */
const studentOptions = STUDENTS.flatMap((preset) => {
  const { options, student } = DESCRIPTORS[preset];
  return Object.entries(options).filter(([name]) => !(name in (student?.values ?? {})));
});

const command = withReadOptions(new Command('distill'))
  .description('train a small student on what teachers say of raw text')
  .requiredOption(
    '--teacher <file>',
    "a model, starter, current, a file of distributions or an analyser's output; repeat it for an ensemble",
    repeated,
  )
  .option('--text <path>', 'raw text, as a file or a folder; may be repeated', repeated)
  .requiredOption('--out <file>', 'the student to write, such as tiny.kmodel', expandHome)
  .addOption(overwriteOption())
  .addOption(presetOption(STUDENTS, DEFAULT_STUDENT))
  .option('--tags', "also learn the teachers' parts of speech and other fields")
  .option('--hard', "learn the teachers' best path in place of their distributions")
  .option(
    '--project <project>',
    'add its gold and train text, and leave out all that stands in its dev or test',
  )
  .addOption(choice('--standard <name>', "the teachers' word standard, where they do not show it", STANDARDS))
  .addOption(dictionaryOption());

export const distillCommand = withOptions(command, { ...Object.fromEntries(studentOptions), ...RUN_OPTIONS })
  .addOption(checkpointOption())
  .addOption(backendOption())
  .addOption(jsonOption())
  .action(async ({ teacher, text, dictionary, project: path, json, ...options }: Flags) => {
    const { distill } = await import('../../studio/models/distill.ts');
    const result = await inProjectIfAny(path, (project) =>
      distill(
        project,
        { ...options, teachers: teacher, paths: text, dictionaries: dictionary },
        trainingJob(),
      ),
    );
    result.notes.forEach(note);
    print(result, { json }, ({ out, preset, bytes, sentences, gold, seconds, dev }) => [
      `Wrote ${out}: ${preset}, ${(bytes / 1e6).toFixed(2)} MB, from ${count(sentences, 'taught sentence')}${gold ? ` and ${gold.toLocaleString('en')} of gold` : ''}, in ${seconds.toFixed(1)} s.`,
      ...(dev ? [`dev F1 ${dev.f1.toFixed(2)}`] : []),
    ]);
  });
