import { z } from 'zod';
import { getSetting } from '../../project/settings.ts';
import { starterVersion } from '../../studio/models/starter.ts';
import { describeModelInUse } from '../../studio/models/description.ts';
import { exportModel } from '../../studio/models/model-files.ts';
import { activateRun, deleteRunModel, earlierModel, rollBack, scoredRuns } from '../../studio/models/runs.ts';
import { setBindingFolder } from '../../training/backends/native-build.ts';
import { diagnose, type Diagnosis } from '../../training/backends/probe.ts';
import {
  DEFAULT_PRESET,
  type Descriptor,
  DESCRIPTORS,
  NETWORK_OPTIONS,
  type Option,
  PRESETS,
  PRETRAINING_OPTIONS,
  RUN_OPTIONS,
  THETA,
} from '../../training/presets.ts';
import { SEARCHES } from '../../training/request.ts';
import { BACKENDS } from '../../training/types.ts';
import { id, destinationAt, modelSource, nothing, path, place } from '../fields.ts';
import { hostRoute, route } from '../route.ts';
import { jobRoute } from './jobs.ts';

function fieldOf(option: Option) {
  if (option.type === 'flag') return z.boolean();
  if (option.type === 'file') return path;
  if (option.type === 'choice') return z.enum(Object.keys(option.choices));
  return (option.type === 'integer' ? z.int() : z.number()).min(option.min).max(option.max);
}

/** The fields that descriptors declare. They are checked here, and pass through untyped. */
const fieldsOf = (options: Record<string, Option>): Record<never, never> =>
  Object.fromEntries(Object.entries(options).map(([name, option]) => [name, fieldOf(option).optional()]));

const backend = z.enum(['auto', ...BACKENDS]).optional();

export const runSettings = z.object({
  ...fieldsOf({ theta: THETA, ...RUN_OPTIONS, ...NETWORK_OPTIONS }),
  preset: z.enum(PRESETS).optional(),
  from: modelSource.optional(),
  dictionaries: z.array(path).optional(),
  search: z.enum(SEARCHES).optional(),
  rawText: z.boolean().optional(),
  paths: z.array(path).optional(),
  backend,
  activate: z.boolean().optional(),
  resume: id.optional(),
});

/** What the form of a run shows for a preset. */
const formOf = (descriptor: Descriptor) => ({
  purpose: descriptor.purpose,
  options: { theta: THETA, ...RUN_OPTIONS, ...descriptor.options } as Record<string, Option>,
  searches: Object.values(descriptor.options).some((option) => 'grid' in option)
    ? SEARCHES
    : SEARCHES.slice(0, 1),
  takesDictionary: descriptor.takesDictionary({}),
});

/** Raw text beside the project's own. */
const paths = z.array(path).optional();

/** Probing starts a process for each back end, so it is done once a launch, and when the binding is set. */
let diagnosis: Promise<Diagnosis> | undefined;

export const modelRoutes = {
  'train/options': route('lead', nothing, ({ project }) => ({
    presets: PRESETS,
    defaultPreset: DEFAULT_PRESET,
    descriptors: Object.fromEntries(PRESETS.map((preset) => [preset, formOf(DESCRIPTORS[preset])])),
    backends: BACKENDS,
    starter: starterVersion(getSetting(project, 'standard')) > 0,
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
    place
      .extend({ ...fieldsOf({ ...PRETRAINING_OPTIONS, ...RUN_OPTIONS }), backend, paths })
      .transform(({ folder, name, overwrite, ...settings }) => ({
        ...settings,
        ...destinationAt({ folder, name, overwrite }, '.klm'),
      })),
  ),
  /** Trains as the model in use was trained, and with raw text too where that helps. */
  'improve/start': jobRoute('improve', z.object({ paths })),
  /** The model in use teaches a tiny one. */
  'distill/start': route('lead', place.extend({ paths }), ({ session, actor }, input) =>
    session.jobs.start(
      'distill',
      { teachers: ['current'], paths: input.paths, ...destinationAt(input, '.kmodel') },
      actor,
    ),
  ),

  'models/in-use': route('lead', nothing, async ({ project, session }) =>
    describeModelInUse(project, await session.models.latest(), session.devScores()),
  ),
  'runs/list': route('lead', nothing, ({ project, session }) => scoredRuns(project, session.devScores())),
  /** A null run goes back to the starter. */
  'runs/activate': route('lead', z.object({ run: id.nullable() }), ({ project }, { run }) =>
    activateRun(project, run),
  ),
  'runs/earlier': route('lead', nothing, ({ project }) => earlierModel(project)),
  'runs/roll-back': route('lead', nothing, ({ project }) => rollBack(project)),
  'runs/delete': route('lead', z.object({ run: id }), ({ project }, { run }) => deleteRunModel(project, run)),
  'runs/export': route('lead', place.extend({ run: id.nullable() }), ({ project }, input) => {
    const destination = destinationAt(input, '.kmodel');
    return { path: destination.out, ...exportModel(project, input.run, destination) };
  }),
  'runs/import': jobRoute('importModel', z.object({ path })),
};
