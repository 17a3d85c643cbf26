import { z } from 'zod';
import { markFieldIntended } from '../../studio/audit/field-findings.ts';
import { markIntended } from '../../studio/audit/findings.ts';
import { FIELD_NAMES } from '../../text/corpus.ts';
import { count, id, nothing, path } from '../fields.ts';
import { route } from '../route.ts';
import { jobRoute } from './jobs.ts';

export const auditRoutes = {
  'audit/start': jobRoute('audit', z.object({ dictionaries: z.array(path).optional() })),
  'audit/findings': route('lead', nothing, ({ session, actor }) =>
    session.search.ask('findingsOf', actor, null),
  ),
  'audit/intend': route(
    'lead',
    z.object({ sentence: id, gap: count, intended: z.boolean() }),
    ({ session, actor }, input) => ({ entry: markIntended(session, actor, input) }),
  ),
  'audit/intend-field': route(
    'lead',
    z.object({ sentence: id, start: count, field: z.enum(FIELD_NAMES), intended: z.boolean() }),
    ({ session, actor }, input) => ({ entry: markFieldIntended(session, actor, input) }),
  ),
};
