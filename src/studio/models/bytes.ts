import { readFileSync } from 'node:fs';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { dictionaryWords } from '../../project/dictionary.ts';
import { withProject } from '../../project/open.ts';
import type { Project } from '../../project/project.ts';
import { modelBytes } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import { KiremeError, located } from '../../text/message.ts';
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

/** What `segment --project` works with. */
export const activeModelOf = (path: string): Promise<{ bytes: Uint8Array; words: string[] }> =>
  withProject(path, (project) => ({ bytes: activeBytes(project), words: dictionaryWords(project) }));

export async function readModelFile(path: string): Promise<{ bytes: Uint8Array; model: Model }> {
  const bytes = readFileSync(path);
  try {
    return { bytes, model: await loadModel(bytes) };
  } catch (error) {
    throw error instanceof KiremeError ? new KiremeError(located(path, error.text)) : error;
  }
}
