import { z } from 'zod';
import { backupsOf, listBackups } from '../../project/backups.ts';
import { previewPurge } from '../../studio/purge.ts';
import { removeBackup, restoreBackup } from '../../studio/safety.ts';
import { count, destinationAt, id, nothing, path, place } from '../fields.ts';
import { hostRoute, route } from '../route.ts';
import { jobRoute } from './jobs.ts';

export const safetyRoutes = {
  /** What became of a project that was moved, replaced or deleted while it was open. */
  'notices/list': hostRoute('lead', nothing, ({ notices }) => notices),
  'notices/dismiss': hostRoute(
    'lead',
    z.object({ count }),
    ({ notices }, input) => void notices.splice(0, input.count),
  ),
  'backups/list': route('lead', nothing, ({ project }) => backupsOf(project)),
  /** Those of every project, which may be gone or damaged. */
  'backups/all': hostRoute('lead', nothing, () => listBackups()),
  'backups/delete': hostRoute('lead', z.object({ path }), (_, input) => removeBackup(input.path)),
  'backups/restore': hostRoute('lead', z.object({ path }), (host, input) =>
    host.openNew(() => restoreBackup(input.path)),
  ),
  'backups/make': jobRoute(
    'backup',
    nothing.transform(() => ({ manual: true })),
  ),
  'purge/preview': route('lead', z.object({ source: id }), ({ project }, { source }) =>
    previewPurge(project, source),
  ),
  'purge/start': route(
    'lead',
    z.object({ source: id, backups: z.boolean().optional() }),
    ({ host, session, actor }, options) => {
      // The project is opened afresh afterwards, which would cancel them.
      host.checkIdle();
      // A backup that is being made would hold the text, and be missed.
      for (const job of session.jobs.list()) if (job.task === 'backup') session.jobs.cancel(job.id);
      return session.jobs.start('purge', options, actor);
    },
  ),
  'project/check': jobRoute('check', nothing),
  'project/copy': jobRoute(
    'copy',
    place.transform((where) => destinationAt(where, '.kireme', { project: true })),
  ),
};
