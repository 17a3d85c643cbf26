import { Command } from 'commander';
import type { Actor } from '../../project/annotators.ts';
import type { SearchWorkspace } from '../../studio/search/workspace.ts';
import type { Excerpt } from '../../studio/excerpt.ts';
import { MODES, ORDERS, type Query, WITHIN } from '../../studio/search/query.ts';
import { parseCutting, spellWords } from '../../text/cutting.ts';
import { CUT, type Gaps, overlay, slicer, type Span } from '../../text/gaps.ts';
import { stateOfSpan } from '../../text/gold-marks.ts';
import { KiremeError } from '../../text/message.ts';
import { choice, jsonOption, numberIn } from '../options.ts';
import { count, note, print } from '../output.ts';
import { asLead } from '../project.ts';

interface Flags {
  by: Query['mode'];
  in: Query['within'];
  order: Query['order'];
  top: number;
  fix?: string;
  apply?: boolean;
  json?: boolean;
}

function rowOf(hit: Excerpt & { fixed?: Gaps }) {
  const slice = slicer(hit.text);
  const span = { start: hit.start - hit.from, end: hit.end - hit.from };
  const spell = (gaps: Gaps, { start, end }: Span) =>
    spellWords({ text: slice({ start, end }), gaps: gaps.slice(start, end - 1) });
  const state = stateOfSpan(hit, span);
  const withEnds = (gaps: Gaps) =>
    (gaps[span.start - 1] === CUT ? '|' : '') + spell(gaps, span) + (gaps[span.end - 1] === CUT ? '|' : '');
  return {
    id: hit.label,
    split: hit.split,
    start: hit.start,
    end: hit.end,
    match: slice(span),
    left: spell(hit.shown, { start: 0, end: span.start }),
    cut: withEnds(hit.shown),
    right: spell(hit.shown, { start: span.end, end: hit.shown.length + 1 }),
    gold: state === 'gold' || state === 'ruled',
    state,
    fixed: hit.fixed === undefined ? undefined : withEnds(overlay(hit.fixed, hit.shown)),
  };
}

async function find(workspace: SearchWorkspace, lead: Actor, query: Query, top: number): Promise<Excerpt[]> {
  const { findPage } = await import('../../studio/search/concordance.ts');
  const hits: Excerpt[] = [];
  for (let from = 0; ;) {
    const { next, total, exact, stopped, ...page } = await findPage(workspace, lead, {
      query,
      from,
      count: top - hits.length,
    });
    for (const hit of page.hits) hits.push(hit);
    if (next && hits.length < top) {
      from = next.from;
      continue;
    }
    note(`${exact ? '' : 'At least '}${count(total ?? hits.length, 'hit')}.`);
    if (stopped === 'time') note('The expression was stopped after 2 seconds, so there may be more.');
    if (stopped === 'limit')
      note('There are too many matches to list them all. Narrow the search to reach the rest.');
    return hits;
  }
}

async function fix(
  workspace: SearchWorkspace,
  lead: Actor,
  query: Query,
  { fix, apply }: Flags,
): Promise<Excerpt[]> {
  const [{ previewFix }, { applyFixes }] = await Promise.all([
    import('../../studio/search/preview.ts'),
    import('../../studio/search/fix.ts'),
  ]);
  const {
    hits,
    already,
    voted: waiting,
    unfit,
    more,
  } = await previewFix(workspace, lead, {
    query,
    fix: parseCutting(fix!),
  });
  note(
    `${count(hits.length, 'hit')} to fix, ${already} so in gold already, ${unfit} that the fix does not fit.`,
  );
  if (waiting) note(`${count(waiting, 'hit')} in blind sentences had your vote already.`);
  if (more) note('There are more hits than one step covers. Repeat the fix for the rest.');
  if (!apply) {
    note('Nothing was changed. Add --apply to make these gold.');
    return hits;
  }
  const { fixed, voted, skipped } = applyFixes(workspace, lead, hits);
  for (const { label, why } of skipped) note(`Skipped a hit in ${label}: ${why}.`);
  if (voted.length)
    note(`${count(voted.length, 'hit')} in blind sentences got your vote, which is not gold yet.`);
  note(`Fixed ${count(fixed, 'hit')}. "kireme undo" takes that back.`);
  const left = new Set(skipped.map(({ index }) => index));
  return hits.filter((_, index) => !left.has(index));
}

export const searchCommand = new Command('search')
  .description('show a string in context with how it is cut, and fix every hit')
  .argument('<project>')
  .argument('<query>')
  .addOption(
    choice(
      '--by <mode>',
      'a string, a segmentation such as 天気|予報, or a regular expression',
      MODES,
    ).default('string'),
  )
  .addOption(choice('--in <hits>', 'which hits', WITHIN).default('all'))
  .addOption(choice('--order <name>', 'gold first, or by the context on one side', ORDERS).default('gold'))
  .option('--top <n>', 'how many to list', numberIn(1, 100_000), 50)
  .option('--fix <segmentation>', 'preview this segmentation on every hit')
  .option('--apply', 'make the fix gold, as one step')
  .addOption(jsonOption())
  .action((path: string, text: string, flags: Flags) =>
    asLead(path, async (project, lead) => {
      if (flags.fix === undefined ? flags.apply : !parseCutting(flags.fix).text) {
        throw new KiremeError({
          en: 'Say how to cut the hits, as in --fix "天気|予報".',
          ja: '--fix "天気|予報" のように、区切り方を指定してください。',
        });
      }
      const { SearchWorkspace } = await import('../../studio/search/workspace.ts');
      const workspace = new SearchWorkspace(project);
      const query = { text, mode: flags.by, within: flags.in, order: flags.order };
      const rows = (
        await (flags.fix ? fix(workspace, lead, query, flags) : find(workspace, lead, query, flags.top))
      ).map(rowOf);
      print(rows, flags, () =>
        rows.map((row) =>
          [
            row.id,
            row.gold ? 'gold' : row.state === 'partial' ? 'suggested' : row.state,
            row.left,
            row.cut,
            row.right,
            row.fixed ?? [],
          ]
            .flat()
            .join('\t'),
        ),
      );
    }),
  );
