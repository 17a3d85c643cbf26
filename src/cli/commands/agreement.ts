import { Command } from 'commander';
import { type JsonFlag, jsonOption } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

export const agreementCommand = new Command('agreement')
  .description('say how far annotators agree: word F1, and kappa for gaps and each annotated field')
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
        ...pairs.flatMap(({ a, b, f1, kappa, sentences, gaps, fields = {} }) => [
          `${a} and ${b}: F1 ${f1?.toFixed(2) ?? '-'} on ${count(sentences, 'sentence')}, kappa ${kappa?.toFixed(3) ?? '-'} on ${count(gaps, 'gap')}`,
          ...Object.entries(fields).map(
            ([field, one]) =>
              `  ${field.padEnd(16)}${((100 * one.agreed) / one.words).toFixed(2)}% alike, kappa ${one.kappa?.toFixed(3) ?? '-'} on ${count(one.words, 'word')}${one.f1 === undefined ? '' : `; F1 ${one.f1.toFixed(2)}`}`,
          ),
        ]),
        ...(pairs.length
          ? [`Left to rule on: ${count(disputedGaps, 'gap')} in ${count(strings.length, 'string')}.`]
          : []),
        ...(disputedWords ? [`People differ on a field of ${count(disputedWords, 'word')}.`] : []),
      ]);
    }),
  );
