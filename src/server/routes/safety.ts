import { z } from 'zod';
import { listBackups } from '../../project/backups.ts';
import { restoreBackup } from '../../studio/safety.ts';
import { count, destinationAt, nothing, path, place } from '../fields.ts';
import { hostRoute } from '../route.ts';
import { jobRoute } from './jobs.ts';

export const safetyRoutes = {
  /** What became of a project that was moved, replaced or deleted while it was open. */
  'notices/list': hostRoute('lead', nothing, ({ notices }) => notices),
  'notices/dismiss': hostRoute(
    'lead',
    z.object({ count }),
    ({ notices }, input) => void notices.splice(0, input.count),
  ),
  /** Those of one project, or of all. */
  'backups/list': hostRoute('lead', z.object({ of: path.optional() }), (_, { of }) => listBackups(of)),
  'backups/restore': hostRoute('lead', z.object({ path }), (host, input) =>
    host.openNew(() => restoreBackup(input.path)),
  ),
  'backups/make': jobRoute('backup', nothing),
  'project/check': jobRoute('check', nothing),
  'project/copy': jobRoute(
    'copy',
    place.transform((where) => destinationAt(where, '.kireme', { project: true })),
  ),
};
