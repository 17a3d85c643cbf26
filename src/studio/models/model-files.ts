import { type Destination, saveFile } from '../../destination.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { allGold } from '../../project/annotations.ts';
import { finishRun, saveModel, startRun, storedRun } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import { completeGold, scoreModel } from './score.ts';
import { namedBytes, readModelFile } from './bytes.ts';
import { standardMismatch } from '../standards.ts';
import type { Run, RunRecord } from './runs.ts';

export const exportModel = (project: Project, run: number, destination: Destination): void =>
  saveFile(destination, namedBytes(project, `run:${run}`));

/** Keeps a model file as a run of its own. It is not put to use. */
export const importModel = async (project: Project, path: string): Promise<Run> =>
  keepModel(project, await readModelFile(path, loadModel), path);

export function keepModel(
  project: Project,
  { bytes, model }: { bytes: Uint8Array; model: Model },
  path: string,
): Run {
  const { preset, sentences, standard } = model.info;
  const record: RunRecord = {
    settings: { preset, from: path },
    data: { sentences, gaps: 0, withheld: 0, overlap: 0, fingerprint: '' },
    curve: [],
    notes: standardMismatch(getSetting(project, 'standard'), standard, { en: 'The model', ja: 'モデル' }),
    dev: scoreModel(model, completeGold(allGold(project), 'dev')),
  };
  // It reflects none of the log, so its first update learns all of the project's gold.
  const id = startRun(project, 'imported', record, 0);
  saveModel(project, id, bytes);
  finishRun(project, id, 'done', record);
  return storedRun<RunRecord>(project, id)!;
}
