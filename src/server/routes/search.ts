import { z } from 'zod';
import { revertEntry } from '../../studio/edit/history.ts';
import { guidelinesOf, guidelineVersions, saveGuidelines } from '../../studio/guidelines.ts';
import { applyFixes } from '../../studio/search/fix.ts';
import type { LookupInput, LookupName } from '../../studio/search/lookups.ts';
import { FIX_LIMIT, MODES, ORDERS, WITHIN } from '../../studio/search/query.ts';
import { STANDARD_TAGS } from '../../studio/tags/standard-tags.ts';
import { tagSetOf } from '../../studio/tags/tag-set.ts';
import { lengthOf } from '../../text/gaps.ts';
import { id, label, nothing, route, type Route } from '../route.ts';

const gaps = z.string().regex(/^[|?-]*$/);
const index = z.int().nonnegative();
const text = z.string().min(1).max(1000);
const tags = z.array(label).max(2000);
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
  .object({ sentence: id, from: index, decided: gaps, fixed: gaps })
  .refine(({ decided, fixed }) => decided.length === fixed.length, 'decided and fixed differ in length');

/** A route that is answered by the search thread. */
const lookupRoute = <Name extends LookupName, Input extends z.ZodType<LookupInput<Name>>>(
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
      from: index.default(0),
      count: z.int().min(1).max(1000).default(50),
      again: z.boolean().optional(),
    }),
  ),
  'search/preview': lookupRoute('annotator', 'previewFix', z.object({ query, fix: cutting })),
  'search/fix': route(
    'annotator',
    z.object({ fixes: z.array(fix).max(FIX_LIMIT) }),
    ({ session, actor }, { fixes }) => applyFixes(session, actor, fixes),
  ),
  'search/precedent': lookupRoute('annotator', 'precedentAt', z.object({ sentence: id, gaps, gap: index })),
  'entry/revert': route('annotator', z.object({ entry: id }), ({ project, actor }, { entry }) =>
    revertEntry(project, actor, entry),
  ),

  'guidelines/get': route('annotator', nothing, ({ project }) => guidelinesOf(project)),
  'guidelines/versions': route('annotator', nothing, ({ project }) => guidelineVersions(project)),
  'guidelines/save': route(
    'lead',
    z.object({ text: z.string().max(1_000_000), base: index }),
    ({ project, actor }, input) => saveGuidelines(project, actor, input),
  ),

  /** The parts of speech on offer, in order. */
  'tags/set': route('annotator', nothing, ({ project }) => tagSetOf(project)),
  'tags/standards': route('annotator', nothing, () => STANDARD_TAGS),
  'tags/use': route('lead', nothing, ({ session, actor }) => session.search.ask('tagUse', actor, null)),
  'tags/save': lookupRoute('lead', 'saveTagSet', z.object({ base: tags, tags, confirmed: index.default(0) })),
  'tags/suggest': lookupRoute('annotator', 'suggestTags', z.object({ sentence: id, gaps })),
  'tags/missing': lookupRoute(
    'annotator',
    'missingAttributes',
    z.object({ count: z.int().min(0).max(1000).default(50) }),
  ),
};
