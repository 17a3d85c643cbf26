import { Command } from 'commander';
import type { Actor } from '../../project/annotators.ts';
import type { Fixed } from '../../studio/search/drafts.ts';
import { MODES, ORDERS, type Query, WITHIN } from '../../studio/search/query.ts';
import type { Retagging } from '../../studio/search/retag-preview.ts';
import type { SearchWorkspace } from '../../studio/search/workspace.ts';
import { parseCutting } from '../../text/cutting.ts';
import { KiremeError } from '../../text/message.ts';
import type { Fields } from '../../text/open-fields.ts';
import { keyNamed, parsePattern, spellPattern } from '../../text/word-pattern.ts';
import { type Hit, printHits } from '../hits.ts';
import { choice, jsonOption, numberIn, repeated } from '../options.ts';
import { count, note } from '../output.ts';
import { asLead } from '../project.ts';

/** Short for a search by fields, for one word. */
const ONE_FIELD = ['lemma', 'reading', 'pos'] as const;

interface Flags {
  by: Query['mode'] | (typeof ONE_FIELD)[number];
  in: Query['within'];
  order: Query['order'];
  top: number;
  fix?: string;
  set?: string[];
  word?: number;
  apply?: boolean;
  json?: boolean;
}

function queryOf(text: string, { by, in: within, order }: Flags): Query {
  if (by === 'lemma' || by === 'reading' || by === 'pos')
    return { text: spellPattern([{ [by]: text }]), mode: 'fields', within, order };
  return { text, mode: by, within, order };
}

async function find(workspace: SearchWorkspace, lead: Actor, query: Query, top: number): Promise<Hit[]> {
  const { findPage } = await import('../../studio/search/concordance.ts');
  const hits: Hit[] = [];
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
    return hits.slice(0, top);
  }
}

/** Reports a preview, and saves it if `apply` is given. */
function finish(preview: { hits: Hit[]; voted: number; more: boolean }, apply?: () => Fixed): Hit[] {
  const { hits, voted: waiting, more } = preview;
  if (waiting) note(`${count(waiting, 'hit')} in blind sentences had your vote already.`);
  if (more) note('There are more hits than one step covers. Repeat the fix for the rest.');
  if (!apply) {
    note('Nothing was changed. Add --apply to make these gold.');
    return hits;
  }
  const { entry, fixed, voted, skipped } = apply();
  for (const { label, why } of skipped) note(`Skipped a hit in ${label}: ${why}.`);
  if (voted.length) note(`${count(voted.length, 'hit')} got your vote, which is not gold yet.`);
  note(`Fixed ${count(fixed, 'hit')}.${entry ? ' "kireme undo" takes that back.' : ''}`);
  const left = new Set(skipped.map(({ index }) => index));
  return hits.filter((_, index) => !left.has(index));
}

async function fix(workspace: SearchWorkspace, lead: Actor, query: Query, flags: Flags): Promise<Hit[]> {
  const { previewFix } = await import('../../studio/search/preview.ts');
  const { applyFixes } = await import('../../studio/search/fix.ts');
  const preview = await previewFix(workspace, lead, { query, fix: parseCutting(flags.fix!) });
  const { hits, already, unfit } = preview;
  note(
    `${count(hits.length, 'hit')} to fix, ${already} so in gold already, ${unfit} that the fix does not fit.`,
  );
  return finish(preview, flags.apply ? () => applyFixes(workspace, lead, hits) : undefined);
}

const usage = (text: string) => new KiremeError({ en: text, ja: text });

function retaggingOf({ text, mode }: Query, { set = [], word, fix }: Flags): Retagging {
  if (mode !== 'fields')
    throw usage('--set changes the words that --by fields, lemma, reading or pos finds.');
  if (fix !== undefined) throw usage('Give --fix or --set, one step at a time.');
  if (!word && parsePattern(text).length > 1) throw usage('Say which word to change, as in --word 2.');
  const fields: Fields = {};
  for (const setting of set) {
    const [, name, value] = /^([^=＝]+)[=＝]([^]*)$/.exec(setting) ?? [];
    const field = name ? keyNamed(name) : 'word';
    if (field === 'word' || /[,，]\s*\p{L}+[=＝]/u.test(value))
      throw usage(`"${setting}" does not give one field a value. Write each as --set lemma=鳴く.`);
    fields[field] = value;
  }
  return { word: (word ?? 1) - 1, fields };
}

async function retag(workspace: SearchWorkspace, lead: Actor, query: Query, flags: Flags): Promise<Hit[]> {
  const { previewRetag } = await import('../../studio/search/retag-preview.ts');
  const { applyRetags } = await import('../../studio/search/retag.ts');
  const preview = await previewRetag(workspace, lead, { query, retagging: retaggingOf(query, flags) });
  note(`${count(preview.hits.length, 'hit')} to retag, ${preview.already} so in gold already.`);
  const retags = preview.hits.map((hit) => hit.retag);
  return finish(preview, flags.apply ? () => applyRetags(workspace, lead, retags) : undefined);
}

export const searchCommand = new Command('search')
  .description('show a string or words in context, and fix or retag every hit')
  .argument('<project>')
  .argument('<query>')
  .addOption(
    choice(
      '--by <mode>',
      'a string, a segmentation such as 天気|予報, a regular expression, words such as "pos=名詞 に lemma=行く", or one field',
      [...MODES, ...ONE_FIELD],
    ).default('string'),
  )
  .addOption(choice('--in <hits>', 'which hits', WITHIN).default('all'))
  .addOption(choice('--order <name>', 'gold first, or by the context on one side', ORDERS).default('gold'))
  .option('--top <n>', 'how many to list', numberIn(1, 100_000), 50)
  .option('--fix <segmentation>', 'preview this segmentation on every hit')
  .option('--set <field=value>', 'preview this field on every hit; repeat it for several', repeated)
  .option('--word <n>', 'which word of a sequence --set changes', numberIn(1, 1000))
  .option('--apply', 'make the change gold, as one step')
  .addOption(jsonOption())
  .action((path: string, text: string, flags: Flags) =>
    asLead(path, async (project, lead) => {
      if (!flags.set && (flags.fix === undefined ? flags.apply : !parseCutting(flags.fix).text))
        throw usage(
          'Say how to cut the hits, as in --fix "天気|予報", or what to give them, as in --set lemma=鳴く.',
        );
      const { SearchWorkspace } = await import('../../studio/search/workspace.ts');
      const [workspace, query] = [new SearchWorkspace(project), queryOf(text, flags)];
      const change = flags.set ? retag : flags.fix ? fix : undefined;
      printHits(
        await (change?.(workspace, lead, query, flags) ?? find(workspace, lead, query, flags.top)),
        flags,
      );
    }),
  );
