import { z } from 'zod';
import { guidelinesOf, guidelineVersions, saveGuidelines } from '../../studio/guidelines.ts';
import { STANDARD_TAGS } from '../../studio/tags/standard-tags.ts';
import { tagSetOf } from '../../studio/tags/tag-set.ts';
import { count, label, nothing } from '../fields.ts';
import { route } from '../route.ts';
import { lookupRoute } from './search.ts';

const tags = z.array(label).max(2000);

/** What annotators go by: the guidelines and the tags. */
export const guidelineRoutes = {
  'guidelines/get': route('annotator', nothing, ({ project }) => guidelinesOf(project)),
  'guidelines/versions': route('annotator', nothing, ({ project }) => guidelineVersions(project)),
  'guidelines/save': route(
    'lead',
    z.object({ text: z.string().max(1_000_000), base: count }),
    ({ project, actor }, input) => saveGuidelines(project, actor, input),
  ),

  /** The parts of speech on offer, in order. */
  'tags/set': route('annotator', nothing, ({ project }) => tagSetOf(project)),
  'tags/standards': route('annotator', nothing, () => STANDARD_TAGS),
  'tags/use': route('lead', nothing, ({ session, actor }) => session.search.ask('tagUse', actor, null)),
  'tags/save': lookupRoute('lead', 'saveTagSet', z.object({ base: tags, tags, confirmed: count.default(0) })),
  'tags/conjugations': route('annotator', nothing, ({ session, actor }) =>
    session.search.ask('conjugationsOf', actor, null),
  ),
};
