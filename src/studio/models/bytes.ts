import { readFileSync } from 'node:fs';
import { parseModel } from '../../model/file.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { refuseIfProject } from '../../project-files.ts';
import { modelBytes, type ModelRole, saveModel } from '../../project/model-pieces.ts';
import { withProject } from '../../project/open.ts';
import type { Project } from '../../project/project.ts';
import { getSetting } from '../../project/settings.ts';
import type { Standard } from '../../text/corpus.ts';
import { KiremeError, located } from '../../text/message.ts';
import { starterFor } from './starter.ts';
import { withoutProjectWords, withProjectWords } from './words.ts';

export interface LoadedModel {
  bytes: Uint8Array;
  model: Model;
}

/** Stores only those sections that no other model of the project has. */
export function storeModel(project: Project, run: number, given: Uint8Array, role?: ModelRole): void {
  // The sections are views of the file only if that is aligned.
  const bytes = given.byteOffset % 8 ? new Uint8Array(given) : given;
  const extents = Object.values(parseModel(bytes).sections).map(({ byteOffset, byteLength }) => {
    const start = byteOffset - bytes.byteOffset;
    return { start, end: start + byteLength };
  });
  saveModel(
    project,
    run,
    bytes,
    extents.sort((a, b) => a.start - b.start),
    role,
  );
}

/** A run's model, or for null the starter of the project's standard, if it has one. */
export const bytesOfRun = (project: Project, run: number | null): Uint8Array | null =>
  run === null ? starterFor(getSetting(project, 'standard')) : modelBytes(project, run);

export const noModelError = (): KiremeError =>
  new KiremeError({
    en: 'This project has no model yet. Annotate or import some gold, then train.',
    ja: 'このプロジェクトにはまだモデルがありません。注釈を付けるか正解を取り込んでから、学習してください。',
  });

export const noModelIn = (run: number): KiremeError =>
  new KiremeError({
    en: `Run ${run} has no model. Choose a finished run whose model was kept.`,
    ja: `学習 #${run} にはモデルがありません。モデルが残っている完了済みの学習を選んでください。`,
  });

export const isModelName = (name: string): boolean => /^(starter|current|run:\d+)$/.test(name);

/** The model that `starter`, `current` or `run:N` stands for. Without a project there is only the starter of `standard`. */
export function namedBytes(project: Project | null, name: string, standard: Standard = 'juman'): Uint8Array {
  const run =
    name === 'starter'
      ? null
      : name === 'current'
        ? project && getSetting(project, 'activeRun')
        : +name.slice(4);
  const bytes = project ? bytesOfRun(project, run) : name === 'starter' && starterFor(standard);
  if (bytes) return bytes;
  if (project && name !== 'starter') throw run === null ? noModelError() : noModelIn(run);
  throw new KiremeError({
    en: 'There is no starter model for this word standard. Choose another model.',
    ja: 'この単語基準には初期モデルがありません。ほかのモデルを選んでください。',
    cli: name === 'starter' ? undefined : `${name} is a project's model. Name the project with --project.`,
  });
}

export const activeBytes = (project: Project): Uint8Array =>
  project.read(() => namedBytes(project, 'current'));

/** What `segment --project` works with. */
export const activeModelOf = (path: string): Promise<Uint8Array> =>
  withProject(path, (project) => withProjectWords(project, activeBytes(project)));

/** A failure of `open` names the file. */
export async function readModelFile<Opened>(path: string, open: (bytes: Uint8Array) => Opened) {
  refuseIfProject(path);
  const bytes: Uint8Array = readFileSync(path);
  try {
    return { bytes, model: await open(bytes) };
  } catch (error) {
    throw error instanceof KiremeError ? new KiremeError(located(path, error.text)) : error;
  }
}

/** A model file, as it is scored, kept or trained further in a project. */
export async function readProjectModel(project: Project | null, path: string): Promise<LoadedModel> {
  const { model } = await readModelFile(path, async (given) => {
    const bytes = project ? withoutProjectWords(project, given) : given;
    return { bytes, model: await loadModel(bytes) };
  });
  return model;
}

/** `name` is a model file, or as `namedBytes` takes it. */
export async function namedModel(project: Project | null, name: string, standard?: Standard) {
  if (!isModelName(name)) return readProjectModel(project, name);
  const bytes = namedBytes(project, name, standard);
  return { bytes, model: await loadModel(bytes) };
}
