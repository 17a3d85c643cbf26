import { readFileSync } from 'node:fs';
import { loadModel } from '../model/index.ts';
import type { Model } from '../model/types.ts';
import { dictionaryVersion, listEntries } from '../project/dictionary.ts';
import { openProject } from '../project/open.ts';
import type { Project } from '../project/project.ts';
import { modelBytes } from '../project/runs.ts';
import { getSetting } from '../project/settings.ts';
import { KiremeError, located } from '../text/message.ts';
import { starterFor } from './starter.ts';

/** A run's model, or for null the starter of the project's standard, if it has one. */
export const bytesOfRun = (project: Project, run: number | null): Uint8Array | null =>
  run === null ? starterFor(getSetting(project, 'standard')) : modelBytes(project, run);

export const noModelError = (): KiremeError =>
  new KiremeError({
    en: 'This project has no model yet. Annotate or import some gold, then train.',
    ja: 'このプロジェクトにはまだモデルがありません。注釈を付けるか正解を取り込んでから、学習してください。',
  });

export function activeBytes(project: Project): Uint8Array {
  const bytes = project.read(() => bytesOfRun(project, getSetting(project, 'activeRun')));
  if (!bytes) throw noModelError();
  return bytes;
}

const wordsOf = (project: Project) => listEntries(project).map(({ word }) => word);

/** What `segment --project` works with. */
export function activeModelOf(path: string): { bytes: Uint8Array; words: string[] } {
  const project = openProject(path);
  try {
    return { bytes: activeBytes(project), words: wordsOf(project) };
  } finally {
    project.close();
  }
}

export async function readModelFile(path: string): Promise<{ bytes: Uint8Array; model: Model }> {
  const bytes = readFileSync(path);
  try {
    return { bytes, model: await loadModel(bytes) };
  } catch (error) {
    throw error instanceof KiremeError ? new KiremeError(located(path, error.text)) : error;
  }
}

export interface Suggesters {
  /** The model in use, with the project's dictionary. */
  latest: Model | null;
  /** The one that suggests for dev and test, so that their gold does not lean towards the models it will score. */
  frozen: Model | null;
}

/** Keeps a project's models loaded, and follows what any process activates. */
export class ModelCache {
  private readonly loaded = new Map<
    keyof Suggesters,
    { run: number | null; model: Promise<Model | null>; words?: number }
  >();

  constructor(private readonly project: Project) {}

  private slot(name: keyof Suggesters, setting: 'activeRun' | 'frozenRun') {
    return this.project.read(() => {
      const run = getSetting(this.project, setting);
      let slot = this.loaded.get(name);
      if (!slot || slot.run !== run) {
        const bytes = bytesOfRun(this.project, run);
        this.loaded.set(name, (slot = { run, model: bytes ? loadModel(bytes) : Promise.resolve(null) }));
      }
      return slot;
    });
  }

  async latest(): Promise<Model | null> {
    const slot = this.slot('latest', 'activeRun');
    const model = await slot.model;
    const words = dictionaryVersion(this.project);
    if (words !== (slot.words ?? 0)) model?.setWords(wordsOf(this.project));
    slot.words = words;
    return model;
  }

  async both(): Promise<Suggesters> {
    return { latest: await this.latest(), frozen: await this.slot('frozen', 'frozenRun').model };
  }
}
