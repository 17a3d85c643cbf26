import { Command } from 'commander';
import { type Unit, UNITS } from '../../studio/cache/units.ts';
import { slicer, wordsOf } from '../../text/gaps.ts';
import { choice, jsonOption, numberIn } from '../options.ts';
import { note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

export const rankCommand = new Command('rank')
  .description('list the train sentences or words that are most worth asking, smallest margin first')
  .argument('<project>')
  .option('--top <n>', 'how many', numberIn(1, 10_000_000), 20)
  .addOption(choice('--unit <name>', 'what one question covers', UNITS).default('sentence'))
  .addOption(jsonOption())
  .action((path: string, flags: { top: number; unit: Unit; json?: boolean }) =>
    asLead(path, async (project, lead) => {
      const { mostDoubtful } = await import('../../studio/queue/queue.ts');
      const questions = await mostDoubtful(project, lead, flags.unit, flags.top, terminalJob);
      if (!questions.length)
        note(
          'No train sentence is left to annotate. Dev and test are asked in random order, and are never ranked.',
        );
      const rows = questions.map(({ label, text, shown, reason, span, document }) => ({
        id: label,
        text,
        margin: reason.kind === 'doubt' ? reason.margin : null,
        offset: reason.kind === 'doubt' ? reason.gap + 1 : null,
        ...(reason.kind === 'doubt' && reason.word && { field: reason.word.field }),
        ...(span && { ...span, span: slicer(text)(span) }),
        words: wordsOf({ text, gaps: shown }),
        document: document.title,
      }));
      print(rows, flags, () =>
        rows.map((row) =>
          [row.margin?.toFixed(3) ?? '-', row.id, ...(row.span ? [row.span] : []), row.words.join(' ')].join(
            '\t',
          ),
        ),
      );
    }),
  );
