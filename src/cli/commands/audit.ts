import { Command } from 'commander';
import { spellWords } from '../../text/cutting.ts';
import { overlay, slicer, wordsOf } from '../../text/gaps.ts';
import { jsonOption, numberIn, repeated } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

export const auditCommand = new Command('audit')
  .description('list likely errors in gold, most suspect first')
  .argument('<project>')
  .option('--top <n>', 'how many', numberIn(1, 10_000_000), 50)
  .option(
    '--dictionary <path>',
    'for the models that judge; by default those of the last training run',
    repeated,
  )
  .addOption(jsonOption())
  .action((path: string, flags: { top: number; dictionary?: string[]; json?: boolean }) =>
    asLead(path, async (project, lead) => {
      const [{ auditProject }, { findingsOf }, { Workspace }] = await Promise.all([
        import('../../studio/audit/audit.ts'),
        import('../../studio/audit/findings.ts'),
        import('../../studio/cache/workspace.ts'),
      ]);
      const audit = await auditProject(project, lead, { dictionaries: flags.dictionary }, terminalJob);
      const workspace = new Workspace(project);
      const open = findingsOf(workspace, lead, audit)!.findings.filter(({ state }) => state === 'open');
      const { sentences } = workspace.gold.current();
      audit.notes.forEach(note);
      note(`${count(open.length, 'finding')} in ${count(audit.sentences, 'sentence')} with gold.`);
      const rows = open.slice(0, flags.top).map((finding) => {
        const { label, split, gap, start, end, score, margin, variation } = finding;
        const sentence = sentences.get(finding.sentence)!;
        const gold = { text: slicer(sentence.text)(finding), gaps: sentence.gaps.slice(start, end - 1) };
        return {
          id: label,
          text: sentence.text,
          offset: gap + 1,
          split,
          score,
          margin,
          start,
          end,
          gold: spellWords(gold),
          proposed: spellWords({ ...gold, gaps: overlay(finding.proposed, gold.gaps) }),
          variants: (variation?.variants ?? []).map(({ gaps, count }) => ({
            cut: spellWords({ text: variation!.text, gaps }),
            count,
          })),
          words: wordsOf(sentence),
        };
      });
      print(rows, flags, () =>
        rows.map((row) =>
          [row.score.toFixed(1), row.id, row.offset, row.gold, row.proposed, row.words.join(' ')].join('\t'),
        ),
      );
    }),
  );
