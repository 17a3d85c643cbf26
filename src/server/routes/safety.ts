import { join } from 'node:path';
import { z } from 'zod';
import { listBackups } from '../../project/backups.ts';
import { restoreBackup } from '../../studio/safety.ts';
import { hostRoute, label, nothing, path } from '../route.ts';
import { jobRoute } from './jobs.ts';

const place = z.object({ folder: path, name: label });

export const safetyRoutes = {
  /** Those of one project, or of all. */
  'backups/list': hostRoute('lead', z.object({ of: path.optional() }), (_, { of }) => listBackups(of)),
  'backups/restore': hostRoute('lead', z.object({ path }), (host, input) =>
    host.open(restoreBackup(input.path)),
  ),
  'backups/make': jobRoute(
    'backup',
    nothing.transform(() => null),
  ),
  'project/check': jobRoute(
    'check',
    nothing.transform(() => null),
  ),
  'project/copy': jobRoute(
    'copy',
    place.transform(({ folder, name }) => ({
      path: join(folder, name.endsWith('.kireme') ? name : `${name}.kireme`),
    })),
  ),
};
