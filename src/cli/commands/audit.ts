import { Command } from 'commander';
import type { GoldSentence } from '../../project/annotations.ts';
import type { FieldFinding } from '../../studio/audit/field-findings.ts';
import type { Finding } from '../../studio/audit/findings.ts';
import { spellWords } from '../../text/cutting.ts';
import { overlay, slicer, wordsOf } from '../../text/gaps.ts';
import { spellFields } from '../hits.ts';
import { choice, jsonOption, numberIn, repeated } from '../options.ts';
import { count, note, print, terminalJob } from '../output.ts';
import { asLead } from '../project.ts';

interface Flags {
  top: number;
  only?: 'cuts' | 'fields';
  dictionary?: string[];
  json?: boolean;
}

function cutRow(finding: Finding, sentence: GoldSentence) {
  const { gap, start, end, variation } = finding;
  const gold = { text: slicer(sentence.text)(finding), gaps: sentence.gaps.slice(start, end - 1) };
  return {
    offset: gap + 1,
    gold: spellWords(gold),
    proposed: spellWords({ ...gold, gaps: overlay(finding.proposed, gold.gaps) }),
    variants: (variation?.variants ?? []).map(({ gaps, count }) => ({
      cut: spellWords({ text: variation!.text, gaps }),
      count,
    })),
  };
}

const fieldRow = ({ start, word, field, fields, proposed, variants }: FieldFinding) => ({
  offset: start,
  word,
  field,
  gold: fields[field] ?? '',
  proposed: proposed[field]!,
  set: proposed,
  variants: variants ?? [],
});

function rowOf(finding: Finding | FieldFinding, sentence: GoldSentence) {
  const { label, split, start, end, score, margin } = finding;
  const own = 'field' in finding ? fieldRow(finding) : cutRow(finding, sentence);
  return {
    id: label,
    text: sentence.text,
    split,
    score,
    margin,
    start,
    end,
    ...own,
    words: wordsOf(sentence),
  };
}

function lineOf(row: ReturnType<typeof rowOf>): string {
  const change =
    'field' in row
      ? [`${row.word} ${row.field}=${row.gold}`, spellFields(row.set)]
      : [row.gold, row.proposed];
  return [row.score.toFixed(1), row.id, row.offset, ...change, row.words.join(' ')].join('\t');
}

export const auditCommand = new Command('audit')
  .description("list likely errors in gold's cuts and annotated fields, most suspect first")
  .argument('<project>')
  .option('--top <n>', 'how many', numberIn(1, 10_000_000), 50)
  .addOption(choice('--only <kind>', 'list one kind of finding', ['cuts', 'fields']))
  .option(
    '--dictionary <path>',
    'for the models that judge; by default those of the last training run',
    repeated,
  )
  .addOption(jsonOption())
  .action((path: string, flags: Flags) =>
    asLead(path, async (project, lead) => {
      const [{ auditProject }, { findingsOf }, { Workspace }] = await Promise.all([
        import('../../studio/audit/audit.ts'),
        import('../../studio/audit/findings.ts'),
        import('../../studio/cache/workspace.ts'),
      ]);
      const audit = await auditProject(project, lead, { dictionaries: flags.dictionary }, terminalJob);
      const workspace = new Workspace(project);
      const { findings, fieldFindings } = findingsOf(workspace, lead, audit)!;
      const open = [
        ...(flags.only === 'fields' ? [] : findings),
        ...(flags.only === 'cuts' ? [] : fieldFindings),
      ]
        .filter(({ state }) => state === 'open')
        .sort((a, b) => b.score - a.score);
      const { sentences } = workspace.gold.current();
      audit.notes.forEach(note);
      note(`${count(open.length, 'finding')} in ${count(audit.sentences, 'sentence')} with gold.`);
      const rows = open
        .slice(0, flags.top)
        .map((finding) => rowOf(finding, sentences.get(finding.sentence)!));
      print(rows, flags, () => rows.map(lineOf));
    }),
  );
