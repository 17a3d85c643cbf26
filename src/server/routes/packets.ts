import { z } from 'zod';
import { projectsFolder } from '../../folders.ts';
import { packetProgress, saveAnswers } from '../../studio/packets/answer.ts';
import { listPackets } from '../../studio/packets/list.ts';
import { openPacketIn } from '../../studio/packets/open.ts';
import { destinationAt, label, nothing, path, place } from '../fields.ts';
import { hostRoute, route } from '../route.ts';
import { jobRoute } from './jobs.ts';

/** Here `name` is a person's, so the file's is `file`. */
const target = place.omit({ name: true }).extend({ file: label });
const destinationOf = ({ file, ...where }: z.infer<typeof target>, extension: string) =>
  destinationAt({ ...where, name: file }, extension);

export const packetRoutes = {
  /** `own` is set where this project is itself a packet. */
  'packets/list': route('lead', nothing, ({ project }) => ({
    issued: listPackets(project),
    own: packetProgress(project),
  })),
  'packets/make': jobRoute(
    'pack',
    target
      .extend({ name: label, again: z.boolean().optional() })
      .transform(({ name, again, ...where }) => ({ name, again, ...destinationOf(where, '.kpacket') })),
  ),
  'packets/merge': jobRoute('merge', z.object({ path })),
  /** Makes the packet a project in the default folder, unless it is one already, and opens that. */
  'packets/open': hostRoute('lead', z.object({ path }), async (host, input) =>
    host.open((await openPacketIn(input.path, projectsFolder())).path),
  ),
  'packets/answer': route('lead', target, ({ project }, where) =>
    saveAnswers(project, destinationOf(where, '.kanswers')),
  ),
};
