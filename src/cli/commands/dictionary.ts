import { Command } from 'commander';
import { USER_DICTIONARY_FORMATS } from '../../formats/user-dictionaries/target.ts';
import type { DictionaryEntry } from '../../project/dictionary.ts';
import type { Actor } from '../../project/annotators.ts';
import type { Project } from '../../project/project.ts';
import type { WordFile } from '../../studio/dictionary/files.ts';
import type { DictionaryExport } from '../../studio/vocabulary/export.ts';
import { choice, encodingOption, type JsonFlag, labels, overwriteOption } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead, subcommandsOf } from '../project.ts';
import { notInTagSet } from './tags.ts';

type Flags = JsonFlag & Omit<WordFile, 'path'> & { file?: string; pos?: string };

export const dictionaryCommand = new Command('dictionary').description(
  "list, change or export the project's own words, which act on suggestions at once",
);

const subcommand = subcommandsOf(dictionaryCommand);

/** A subcommand that takes words, or a file of them. */
function withWords(
  name: string,
  description: string,
  work: (project: Project, lead: Actor, entries: DictionaryEntry[], flags: Flags) => Promise<void>,
) {
  return subcommand(name, description)
    .argument('[words...]', 'the words', labels)
    .option(
      '--file <path>',
      'a word list, a glossary, or a dictionary of MeCab, Sudachi, Kuromoji or an IME; - is standard input',
    )
    .option('--column <column>', "the heading or number of a glossary's column of words")
    .addOption(encodingOption('--encoding <name>', "the file's, recognised unless given"))
    .action((path: string, words: string[], flags: Flags, command: Command) => {
      const { file, column, encoding } = flags;
      if (!words.length && file === undefined) command.error('error: name some words, or a list with --file');
      return asLead(path, async (project, lead) => {
        const { readWordFile } = await import('../../studio/dictionary/files.ts');
        const read = file === undefined ? undefined : readWordFile(project, { path: file, column, encoding });
        for (const message of read?.notes ?? []) note(message);
        await work(project, lead, [...words.map((word) => ({ word })), ...(read?.entries ?? [])], flags);
      });
    });
}

subcommand('list', 'list the words, each with its tag; --json adds readings and lemmas').action(
  (path: string, flags: Flags) =>
    asLead(path, async (project) => {
      const { listEntries } = await import('../../project/dictionary.ts');
      print(listEntries(project), flags, (entries) =>
        entries.map(({ word, pos }) => (pos ? `${word}\t${pos}` : word)),
      );
    }),
);

withWords('add', 'add words, as one step', async (project, lead, entries, flags) => {
  const { addWords } = await import('../../studio/dictionary/words.ts');
  const { tagSetOf } = await import('../../studio/tags/tag-set.ts');
  if (flags.pos !== undefined && !tagSetOf(project).includes(flags.pos)) throw notInTagSet(flags.pos);
  const tagged = entries.map((entry) => ({ ...entry, pos: flags.pos ?? entry.pos }));
  const { added, retagged, known } = addWords(project, lead, tagged);
  if (known) note(`Already listed: ${count(known, 'word')}.`);
  const { bytesOfRun } = await import('../../studio/models/bytes.ts');
  const { getSetting } = await import('../../project/settings.ts');
  if (added && getSetting(project, 'activeRun') === null && !bytesOfRun(project, null))
    note('The project has no model yet. Suggestions will follow these words once one is trained.');
  print({ added, retagged }, flags, () => [
    `Added ${count(added, 'word')}${retagged ? `, and changed ${retagged}` : ''}.`,
  ]);
}).option('--pos <tag>', "the words' tag, in place of the file's");

withWords('remove', 'remove words, as one step', async (project, lead, entries, flags) => {
  const { removeWords } = await import('../../studio/dictionary/words.ts');
  const words = entries.map(({ word }) => word);
  const { removed, absent } = removeWords(project, lead, words);
  if (absent.length) note(`Not in the dictionary: ${absent.slice(0, 20).join(', ')}`);
  print({ removed, absent }, flags, () => [`Removed ${count(removed, 'word')}.`]);
});

subcommand('export', 'write the words as a user dictionary for another analyser')
  .addOption(choice('--format <name>', 'the analyser', USER_DICTIONARY_FORMATS).makeOptionMandatory())
  .requiredOption('--out <file>', 'where to write the CSV')
  .option('--for <dictionary>', "the folder of the system dictionary's CSV sources, which MeCab needs")
  .option('--with-gold', "add the words of train's gold that the system dictionary lacks")
  .addOption(overwriteOption())
  .action((path: string, flags: JsonFlag & DictionaryExport & { for?: string }) =>
    asLead(path, async (project) => {
      const { exportDictionary } = await import('../../studio/vocabulary/export.ts');
      const result = await exportDictionary(project, { ...flags, system: flags.for }, terminalJob);
      result.notes.forEach(note);
      print(result, flags, ({ words, rows, analyser }) => [
        `Wrote ${count(words, 'word')} in ${count(rows, 'row')} for ${analyser} to ${flags.out}.`,
      ]);
    }),
  );
