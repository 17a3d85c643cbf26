import { Command } from 'commander';
import { type JsonFlag, jsonOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const agreementCommand = new Command('agreement')
  .description('say how far annotators agree: word F1 and gap kappa for each pair')
  .argument('<project>')
  .addOption(jsonOption())
  .action((path: string, flags: JsonFlag) =>
    asLead(path, async (project, lead) => {
      const { Workspace } = await import('../../studio/cache/workspace.ts');
      const { agreementOf } = await import('../../studio/team/agreement.ts');
      const { listDisputes } = await import('../../studio/team/disputes.ts');
      const workspace = new Workspace(project);
      const { strings } = listDisputes(workspace, lead);
      const result = { ...agreementOf(workspace, lead), disputes: strings };
      if (!result.pairs.length)
        note(
          'No two people have decided the same gap. Assign an overlap, or import their work with --annotator.',
        );
      print(result, flags, ({ pairs, disputedGaps, disputedWords }) => [
        ...pairs.map(
          ({ a, b, f1, kappa, sentences, gaps }) =>
            `${a} and ${b}: F1 ${f1?.toFixed(2) ?? '-'} on ${count(sentences, 'sentence')}, kappa ${kappa?.toFixed(3) ?? '-'} on ${count(gaps, 'gap')}`,
        ),
        ...(pairs.length
          ? [`Left to rule on: ${count(disputedGaps, 'gap')} in ${count(strings.length, 'string')}.`]
          : []),
        ...(disputedWords
          ? [`People differ on the tag, reading or lemma of ${count(disputedWords, 'word')}.`]
          : []),
      ]);
    }),
  );
