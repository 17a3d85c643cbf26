import { Command } from 'commander';
import { type JsonFlag, labels } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead, subcommandsOf } from '../project.ts';
import { notInTagSet } from './tags.ts';

type Flags = JsonFlag & { file?: string; pos?: string };

export const dictionaryCommand = new Command('dictionary').description(
  "list or change the project's own words, which act on suggestions at once",
);

const subcommand = subcommandsOf(dictionaryCommand);

/** A subcommand that takes words, or a file of them. Each row is a word and the other cells of its line. */
function withRows(
  name: string,
  description: string,
  work: (path: string, rows: string[][], flags: Flags) => Promise<void>,
) {
  return subcommand(name, description)
    .argument('[words...]', 'the words', labels)
    .option('--file <file>', 'a list, CSV or TSV with a word at the start of each line; - is standard input')
    .action(async (path: string, words: string[], flags: Flags, command: Command) => {
      if (!words.length && flags.file === undefined)
        command.error('error: name some words, or a list with --file');
      const { readList } = await import('../../formats/tables/lists.ts');
      await work(
        path,
        [...words.map((word) => [word]), ...(flags.file === undefined ? [] : readList(flags.file, 'word'))],
        flags,
      );
    });
}

subcommand('list', 'list the words, each with its tag if it has one').action((path: string, flags: Flags) =>
  asLead(path, async (project) => {
    const { listEntries } = await import('../../project/dictionary.ts');
    print(listEntries(project), flags, (entries) =>
      entries.map(({ word, pos }) => (pos ? `${word}\t${pos}` : word)),
    );
  }),
);

withRows('add', 'add words, as one step', (path, rows, flags) =>
  asLead(path, async (project, lead) => {
    const { addWords } = await import('../../studio/edit/dictionary.ts');
    const { tagSetOf } = await import('../../studio/tags/tag-set.ts');
    const tags = new Set(tagSetOf(project));
    if (flags.pos !== undefined && !tags.has(flags.pos)) throw notInTagSet(flags.pos);
    const words = rows.map(([word, ...cells]) => ({
      word,
      pos: flags.pos ?? cells.find((cell) => tags.has(cell)),
    }));
    const untagged = rows.filter((row, i) => row.length > 1 && !words[i].pos);
    if (untagged.length)
      note(
        `No cell is a tag of the tag set on ${count(untagged.length, 'line')}, such as: ${untagged[0].join(' ')}`,
      );
    print(addWords(project, lead, words), flags, ({ added, retagged }) => [
      `Added ${count(added, 'word')}${retagged ? `, and changed the tag of ${retagged}` : ''}.`,
    ]);
  }),
).option('--pos <tag>', "the words' tag; otherwise the cell of each line that is in the tag set");

withRows('remove', 'remove words, as one step', (path, rows, flags) =>
  asLead(path, async (project, lead) => {
    const { removeWords } = await import('../../studio/edit/dictionary.ts');
    const result = removeWords(
      project,
      lead,
      rows.map(([word]) => word),
    );
    if (result.absent.length) note(`Not in the dictionary: ${result.absent.slice(0, 20).join(', ')}`);
    print(result, flags, ({ removed }) => [`Removed ${count(removed, 'word')}.`]);
  }),
);
