import { z } from 'zod';
import { stateOfEntry } from '../../project/entry-state.ts';
import { applyFixes } from '../../studio/search/fix.ts';
import type { LookupInput, LookupName } from '../../studio/search/lookups.ts';
import { FIX_LIMIT, MODES, ORDERS, WITHIN } from '../../studio/search/query.ts';
import { applyRetags } from '../../studio/search/retag.ts';
import { lengthOf } from '../../text/gaps.ts';
import { count, gaps, id, wordFields } from '../fields.ts';
import { route, type Route } from '../route.ts';

const text = z.string().min(1).max(1000);
const query = z.object({
  text,
  mode: z.enum(MODES).default('string'),
  within: z.enum(WITHIN).default('all'),
  order: z.enum(ORDERS).default('gold'),
});
const cutting = z
  .object({ text, marks: gaps })
  .refine(({ text, marks }) => marks.length === lengthOf(text) + 1, 'needs a mark for each gap and each end');
const fix = z
  .object({ sentence: id, from: count, decided: gaps, fixed: gaps })
  .refine(({ decided, fixed }) => decided.length === fixed.length, 'decided and fixed differ in length');
const retag = z
  .object({ sentence: id, start: count, end: count, fields: wordFields, seen: wordFields })
  .refine(({ start, end }) => start < end, 'must end after it starts');

/** A route that is answered by a lookup thread. */
export const lookupRoute = <Name extends LookupName, Input extends z.ZodType<LookupInput<Name>>>(
  role: Route['role'],
  name: Name,
  input: Input,
) => route(role, input, ({ session, actor }, value) => session.search.ask(name, actor, value));

export const searchRoutes = {
  'search/find': lookupRoute(
    'annotator',
    'findPage',
    z.object({
      query,
      from: count.default(0),
      count: z.int().min(1).max(1000).default(50),
      round: count.optional(),
    }),
  ),
  'search/preview': lookupRoute('annotator', 'previewFix', z.object({ query, fix: cutting })),
  'search/fix': route(
    'annotator',
    z.object({ fixes: z.array(fix).max(FIX_LIMIT) }),
    ({ session, actor }, { fixes }) => applyFixes(session, actor, fixes),
  ),
  'search/preview-retag': lookupRoute(
    'annotator',
    'previewRetag',
    z.object({ query, retagging: z.object({ word: count, fields: wordFields }) }),
  ),
  'search/retag': route(
    'annotator',
    z.object({ retags: z.array(retag).max(FIX_LIMIT) }),
    ({ session, actor }, { retags }) => applyRetags(session, actor, retags),
  ),
  /** Where else the fixes that a person has just made to a sentence would apply. */
  'search/recurrences': lookupRoute(
    'annotator',
    'recurrencesOf',
    z.object({ sentence: id, cuttings: z.array(cutting).max(20) }),
  ),
  'entry/state': route('annotator', z.object({ entry: id }), ({ project, actor }, { entry }) =>
    stateOfEntry(project, actor.id, entry),
  ),
  'search/precedent': lookupRoute('annotator', 'precedentAt', z.object({ sentence: id, gaps, gap: count })),
};
