// The model in use, and the line of training that a run inherits from it.
import { decodeModel } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { modelBytes } from '../../project/model-pieces.ts';
import type { Project } from '../../project/project.ts';
import { storedRun } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import { bytesOfRun, type LoadedModel } from './bytes.ts';
import { starterVersion } from './starter.ts';

/** What each run hands on to those that build on its model, background updates included. */
export interface Line {
  /** With `model`, the project keeps that model beside the run's own. */
  start: 'starter' | 'scratch' | 'model';
  /** How the starting model was named: a path, or such as `run:3`. */
  startName?: string;
  /** Present if it learnt from raw text: the files beside the project's own. */
  rawText?: string[];
}

export interface RunModel extends LoadedModel {
  /** Null for the starter. */
  run: number | null;
}

interface Recorded {
  line?: Line;
  settings: { from?: string; rawText?: boolean; paths?: string[] };
}

const loaded = new WeakMap<Project, RunModel>();

/** Spares the next run in this process from reading back a model that is at hand. */
export const rememberModel = (project: Project, model: RunModel): void => void loaded.set(project, model);

/** Without the project's words, as it is scored and trained further. */
export async function modelInUse(project: Project): Promise<RunModel | undefined> {
  const { run, bytes } = project.read(() => {
    const run = getSetting(project, 'activeRun');
    return { run, bytes: loaded.get(project)?.run === run ? undefined : bytesOfRun(project, run) };
  });
  if (bytes === null) return undefined;
  if (bytes) loaded.set(project, { run, bytes, model: await loadModel(bytes) });
  return loaded.get(project);
}

/** The runs of 0.1.0 recorded no line. Where neither the run nor its model shows the start, the model is its own. */
function startOfOldRun(from: string | undefined, model: Model, bytes: () => Uint8Array): Line['start'] {
  if (from === 'starter' || from === 'scratch') return from;
  if (from !== 'current') return 'model';
  if (model.recipe.start === 'starter') return 'starter';
  const { sections } = decodeModel(bytes());
  return sections['seen.inherited']?.length || sections['seen.teachers'] ? 'model' : 'scratch';
}

export function lineOf(project: Project, run: number | null, model: Model): Line {
  if (run === null) return { start: 'starter' };
  const { kind, record } = storedRun<Recorded>(project, run)!;
  if (record.line) return record.line;
  const { from, rawText, paths = [] } = record.settings;
  const start = kind === 'imported' ? 'model' : startOfOldRun(from, model, () => bytesOfRun(project, run)!);
  const hasStart = start !== 'starter' || starterVersion(getSetting(project, 'standard'));
  return {
    ...(start === 'model' || !hasStart ? { start: 'model', startName: `run:${run}` } : { start }),
    rawText: rawText ? paths : undefined,
  };
}

/** The model that a line began with, where that is neither the starter nor nothing. */
export const startBytesOf = (project: Project, { run, bytes }: RunModel): Uint8Array =>
  modelBytes(project, run!, 'start') ?? bytes;
