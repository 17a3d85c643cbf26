import { Command } from 'commander';
import { type FieldGroup, type Standard, STANDARDS } from '../../text/corpus.ts';
import { choice } from '../options.ts';
import { note } from '../output.ts';
import { fieldGroups, GROUPS_HELP } from './annotates.ts';

export const initCommand = new Command('init')
  .description('make a project')
  .argument('<project>', 'the file to make, such as corpus.kireme')
  .addOption(
    choice(
      '--standard <name>',
      'what counts as a word: 書いた in juman (the default), 書い|た in unidic',
      STANDARDS,
    ),
  )
  .option('--annotates <groups>', `besides the cuts: ${GROUPS_HELP}`, fieldGroups)
  .action(
    async (path: string, { standard, annotates }: { standard?: Standard; annotates?: FieldGroup[] }) => {
      const { createProject } = await import('../../project/open.ts');
      createProject(path, standard ?? 'juman', annotates).close();
      note(`Made ${path}, with the ${standard ?? 'juman'} word standard.`);
      if (!standard)
        note(
          'That is the default, in which 書いた is one word. For 書い|た, make a project with --standard unidic.',
        );
    },
  );
