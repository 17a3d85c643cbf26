import { Command, Option } from 'commander';
import { type JsonFlag, jsonOption, labels, numberIn } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

interface Flags extends JsonFlag {
  top?: number;
  cutApart?: boolean;
  lemmas?: boolean;
  reject?: string[];
}

const USUAL_TOP = 100;

export const vocabularyCommand = new Command('vocabulary')
  .description("list the words of train that the model's dictionary lacks, likeliest and commonest first")
  .argument('<project>')
  .option(
    '--top <n>',
    `how many; ${USUAL_TOP} new words, or all lemmas, unless given`,
    numberIn(1, 10_000_000),
  )
  .option('--cut-apart', 'list only those that the model cuts apart')
  .addOption(new Option('--lemmas', 'list how often every lemma occurs instead').conflicts('cutApart'))
  .option('--reject <word>', 'first take this string off the list for good; may be repeated', labels)
  .addOption(jsonOption())
  .action((path: string, flags: Flags) =>
    asLead(path, async (project, lead) => {
      if (flags.reject) {
        const { rejectWords } = await import('../../studio/vocabulary/decisions.ts');
        rejectWords(project, lead, flags.reject);
        note(`Rejected ${count(flags.reject.length, 'word')}. "kireme undo" takes that back.`);
      }
      if (flags.lemmas) {
        const { lemmaFrequencies } = await import('../../studio/vocabulary/frequencies.ts');
        const rows = (await lemmaFrequencies(project, terminalJob)).slice(0, flags.top);
        return print(rows, flags, () =>
          rows.map(({ lemma, pos = '*', count }) => [lemma, pos, count].join('\t')),
        );
      }
      const { findNewWords } = await import('../../studio/vocabulary/new-words.ts');
      const words = await findNewWords(
        project,
        { top: flags.top ?? USUAL_TOP, apart: flags.cutApart },
        terminalJob,
      );
      if (!words.length) note('Train has no new words. Import more text, or list every lemma with --lemmas.');
      // With this header, "dictionary add --file" reads the list back.
      const header = words.length ? ['word\ttag\treading\tlemma\tcount\tcontext'] : [];
      print(words, flags, () => [
        ...header,
        ...words.map(
          ({ word, pos = '', reading = '', lemma = '', count, contexts: [{ before, form, after }] }) =>
            [word, pos, reading, lemma, count, `…${before}【${form}】${after}…`.replace(/\s/g, ' ')].join(
              '\t',
            ),
        ),
      ]);
    }),
  );
