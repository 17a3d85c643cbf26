import { Command } from 'commander';
import { type Standard, STANDARDS } from '../../text/corpus.ts';
import { choice } from '../options.ts';
import { note } from '../output.ts';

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
  .action(async (path: string, { standard }: { standard?: Standard }) => {
    const { createProject } = await import('../../project/open.ts');
    createProject(path, standard ?? 'juman').close();
    note(`Made ${path}, with the ${standard ?? 'juman'} word standard.`);
    if (!standard)
      note(
        'That is the default, in which 書いた is one word. For 書い|た, make a project with --standard unidic.',
      );
  });
