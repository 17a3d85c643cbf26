import { z } from 'zod';
import { PRESETS } from '../../model/types.ts';
import { getSetting } from '../../project/settings.ts';
import { starterFor } from '../../studio/models/starter.ts';
import { exportModel } from '../../studio/models/model-files.ts';
import { activateRun, deleteRunModel, earlierModel, listRuns, rollBack } from '../../studio/models/runs.ts';
import { setBindingFolder } from '../../training/backends/native-build.ts';
import { diagnose, type Diagnosis } from '../../training/backends/probe.ts';
import { TRANSFERS, WIDEST_LAYER } from '../../training/networks/lstm/types.ts';
import { BACKENDS, SEARCHES, VARIANTS, WIDEST } from '../../training/types.ts';
import { id, destinationAt, modelSource, nothing, path, place, seed } from '../fields.ts';
import { hostRoute, route } from '../route.ts';
import { jobRoute } from './jobs.ts';

export const runSettings = z.object({
  preset: z.enum(PRESETS).optional(),
  from: modelSource.optional(),
  dictionaries: z.array(path).optional(),
  theta: z.number().min(0).max(0.5).optional(),
  epochs: z.int().min(1).max(10_000).optional(),
  variant: z.enum(VARIANTS).optional(),
  tags: z.boolean().optional(),
  characterWidth: z.int().min(1).max(WIDEST.character).optional(),
  typeWidth: z.int().min(1).max(WIDEST.type).optional(),
  search: z.enum(SEARCHES).optional(),
  languageModel: path.optional(),
  transfer: z.enum(TRANSFERS).optional(),
  charactersOnly: z.boolean().optional(),
  layers: z.int().min(1).max(2).optional(),
  width: z.int().min(16).max(WIDEST_LAYER).optional(),
  seed: seed.optional(),
  backend: z.enum(['auto', ...BACKENDS]).optional(),
  activate: z.boolean().optional(),
});

/** Raw text beside the project's own. */
const paths = z.array(path).optional();

/** Probing starts a process for each back end, so it is done once a launch, and when the binding is set. */
let diagnosis: Promise<Diagnosis> | undefined;

export const modelRoutes = {
  'train/options': route('lead', nothing, ({ project }) => ({
    presets: PRESETS,
    searches: SEARCHES,
    variants: VARIANTS,
    transfers: TRANSFERS,
    backends: BACKENDS,
    widest: { ...WIDEST, layer: WIDEST_LAYER },
    starter: starterFor(getSetting(project, 'standard')) !== null,
  })),
  'train/backends': hostRoute('lead', nothing, () => (diagnosis ??= diagnose())),
  /** A null folder forgets the binding. */
  'train/binding': hostRoute('lead', z.object({ folder: path.nullable() }), (_host, { folder }) => {
    setBindingFolder(folder);
    return (diagnosis = diagnose());
  }),
  'train/start': jobRoute('train', runSettings),
  /** Learns from the project's train split, and from `paths` too. The same input resumes a run that stopped. */
  'pretrain/start': jobRoute(
    'pretrain',
    runSettings
      .pick({ layers: true, width: true, epochs: true, seed: true, backend: true })
      .extend({ paths, ...place.shape })
      .transform(({ folder, name, overwrite, ...settings }) => ({
        ...settings,
        ...destinationAt({ folder, name, overwrite }, '.klm'),
      })),
  ),
  'improve/start': jobRoute('improve', z.object({ paths })),
  /** The model in use teaches a tiny one. */
  'distill/start': route('lead', place.extend({ paths }), ({ session, actor }, input) =>
    session.jobs.start(
      'distill',
      { teachers: ['current'], paths: input.paths, ...destinationAt(input, '.kmodel') },
      actor,
    ),
  ),

  'runs/list': route('lead', nothing, ({ project }) => listRuns(project)),
  /** A null run goes back to the starter. */
  'runs/activate': route('lead', z.object({ run: id.nullable() }), ({ project }, { run }) =>
    activateRun(project, run),
  ),
  'runs/earlier': route('lead', nothing, ({ project }) => earlierModel(project)),
  'runs/roll-back': route('lead', nothing, ({ project }) => rollBack(project)),
  'runs/delete': route('lead', z.object({ run: id }), ({ project }, { run }) => deleteRunModel(project, run)),
  'runs/export': route('lead', place.extend({ run: id }), ({ project }, input) => {
    const destination = destinationAt(input, '.kmodel');
    exportModel(project, input.run, destination);
    return { path: destination.out };
  }),
  'runs/import': jobRoute('importModel', z.object({ path })),
};
