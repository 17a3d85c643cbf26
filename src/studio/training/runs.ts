import type { Preset } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { deleteModel, type StoredRun, storedRun, storedRuns } from '../../project/runs.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import type { Score } from '../../text/score.ts';
import type { Backend, PaperOptions } from '../../training/types.ts';
import { starterFor } from '../starter.ts';
import type { DataSummary } from './data.ts';

export interface RunSettings extends PaperOptions {
  preset?: Preset;
  /** `starter`, `scratch`, `current` or a model file. The default is the starter, where one fits. */
  from?: string;
  dictionaries?: string[];
  theta?: number;
  epochs?: number;
  seed?: number;
  backend?: Backend | 'auto';
  /** Takes over even if it is clearly worse on dev. */
  activate?: boolean;
}

export interface CurvePoint {
  epoch: number;
  loss: number;
  devF1?: number;
}

export interface RunRecord {
  /** As they were resolved. */
  settings: RunSettings;
  data: DataSummary;
  curve: CurvePoint[];
  notes: Message[];
  seconds?: number;
  dev?: Score | null;
  /** Whether it took over when it finished. */
  activated?: boolean;
  failure?: Message;
}

export type Run = StoredRun<RunRecord>;

/** Newest first. */
export const listRuns = (project: Project): Run[] => storedRuns<RunRecord>(project);

export function activeRun(project: Project): Run | undefined {
  const id = getSetting(project, 'activeRun');
  return id === null ? undefined : storedRun<RunRecord>(project, id);
}

/** Puts a run's model to use, or for null goes back to the starter. */
export function activateRun(project: Project, id: number | null): void {
  project.write(() => {
    if (id !== null && !storedRun(project, id)?.hasModel) {
      throw new KiremeError({
        en: `Run ${id} has no model to use. Choose a finished run whose model was kept.`,
        ja: `実行 ${id} には使えるモデルがありません。モデルが残っている完了済みの実行を選んでください。`,
      });
    }
    const previous = getSetting(project, 'activeRun');
    // With no starter, the first model is frozen for dev and test once it is no longer the latest.
    if (
      previous !== id &&
      getSetting(project, 'frozenRun') === null &&
      !starterFor(getSetting(project, 'standard'))
    ) {
      putSetting(project, 'frozenRun', previous);
    }
    putSetting(project, 'activeRun', id);
  });
}

/** Keeps automatic updates from swelling the file: of their models, only the last two stay. */
export function pruneUpdates(project: Project): void {
  const inUse = [getSetting(project, 'activeRun'), getSetting(project, 'frozenRun')];
  const updates = listRuns(project).filter((run) => run.kind === 'update' && run.hasModel);
  for (const { id } of updates.slice(2)) if (!inUse.includes(id)) deleteModel(project, id);
}
