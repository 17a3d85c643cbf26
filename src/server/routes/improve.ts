import { z } from 'zod';
import { path, route } from '../route.ts';
import { jobRoute } from './jobs.ts';
import { newFile, place } from './models.ts';

/** Raw text beside the project's own. */
const paths = z.array(path).optional();

export const improveRoutes = {
  'improve/start': jobRoute('improve', z.object({ paths })),
  /** The model in use teaches a tiny one. */
  'distill/start': route('lead', place.extend({ paths }), ({ session, actor }, input) =>
    session.jobs.start(
      'distill',
      { teachers: ['current'], paths: input.paths, out: newFile(input, '.kmodel') },
      actor,
    ),
  ),
};
