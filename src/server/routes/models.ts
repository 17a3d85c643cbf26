import { z } from 'zod';
import { PRESETS } from '../../model/types.ts';
import { activateRun, listRuns } from '../../studio/training/runs.ts';
import { SPLITS } from '../../text/corpus.ts';
import { BACKENDS, SEARCHES, VARIANTS, WIDEST } from '../../training/types.ts';
import { id, nothing, path, route } from '../route.ts';
import { jobRoute } from './jobs.ts';

const runSettings = z.object({
  preset: z.enum(PRESETS).optional(),
  from: path.optional(),
  dictionaries: z.array(path).optional(),
  theta: z.number().min(0).max(0.5).optional(),
  epochs: z.int().min(1).max(10_000).optional(),
  variant: z.enum(VARIANTS).optional(),
  characterWidth: z.int().min(1).max(WIDEST.character).optional(),
  typeWidth: z.int().min(1).max(WIDEST.type).optional(),
  search: z.enum(SEARCHES).optional(),
  seed: z.int32().nonnegative().optional(),
  backend: z.enum(['auto', ...BACKENDS]).optional(),
  activate: z.boolean().optional(),
});

export const modelRoutes = {
  'train/start': jobRoute('train', runSettings),
  'runs/list': route('lead', nothing, ({ project }) => listRuns(project)),
  /** A null run goes back to the starter. */
  'runs/activate': route('lead', z.object({ run: id.nullable() }), ({ project }, { run }) =>
    activateRun(project, run),
  ),
  'evaluate/start': jobRoute('evaluate', z.object({ split: z.enum(SPLITS), file: path.optional() })),
};
