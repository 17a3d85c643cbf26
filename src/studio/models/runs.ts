import type { Preset } from '../../model/types.ts';
import type { Project } from '../../project/project.ts';
import { deleteModel, deleteRun, type StoredRun, storedRun, storedRuns } from '../../project/runs.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import type { Score, TagScore } from '../../text/score.ts';
import type { LstmOptions } from '../../training/networks/lstm/types.ts';
import type { Backend, PaperOptions } from '../../training/types.ts';
import type { RawTextSettings } from './improve.ts';
import { starterFor } from './starter.ts';
import type { DataSummary } from './data.ts';

export interface RunSettings extends PaperOptions, LstmOptions, RawTextSettings {
  preset?: Preset;
  /** `starter`, `scratch`, `current` or a model file. The default is the starter, where one fits. */
  from?: string;
  dictionaries?: string[];
  /** A file from pretraining, for the `lstm` preset. */
  languageModel?: string;
  theta?: number;
  epochs?: number;
  seed?: number;
  backend?: Backend | 'auto';
  /** Also learns the gold's parts of speech and conjugation. */
  tags?: boolean;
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
  /** Only in a run that learnt tags. */
  devTags?: TagScore | null;
  /** Whether it took over when it finished. */
  activated?: boolean;
  /** Why it did not. */
  heldBack?: Message;
  failure?: Message;
}

export type Run = StoredRun<RunRecord>;

const KILLED: Message = {
  en: 'Kireme was stopped, or ran out of memory, during this run. Train again.',
  ja: '学習の途中で Kireme が終了したか、メモリが足りなくなりました。もう一度学習してください。',
};

/** Newest first. */
export function listRuns(project: Project): Run[] {
  const runs = storedRuns<RunRecord>(project);
  for (const { state, record } of runs) if (state === 'failed') record.failure ??= KILLED;
  return runs;
}

export const noModelIn = (run: number): KiremeError =>
  new KiremeError({
    en: `Run ${run} has no model. Choose a finished run whose model was kept.`,
    ja: `実行 ${run} にはモデルがありません。モデルが残っている完了済みの実行を選んでください。`,
  });

const noStarterError = () =>
  new KiremeError({
    en: "There is no starter model for this project's word standard. Choose a run.",
    ja: 'このプロジェクトの単語基準には初期モデルがありません。実行を選んでください。',
  });

export function activeRun(project: Project): Run | undefined {
  const id = getSetting(project, 'activeRun');
  return id === null ? undefined : storedRun<RunRecord>(project, id);
}

/** Puts a run's model to use, or for null goes back to the starter. */
export function activateRun(project: Project, id: number | null): void {
  project.write(() => {
    if (id !== null && !storedRun(project, id)?.hasModel) throw noModelIn(id);
    if (id === null && !starterFor(getSetting(project, 'standard'))) throw noStarterError();
    const previous = getSetting(project, 'activeRun');
    // With no starter, the first model is frozen for dev and test once it is no longer the latest.
    if (
      previous !== id &&
      getSetting(project, 'frozenRun') === null &&
      !starterFor(getSetting(project, 'standard'))
    ) {
      putSetting(project, 'frozenRun', previous);
    }
    const earlier = [...getSetting(project, 'earlierRuns'), previous].filter(
      (run): run is number => run !== null && run !== id && !!storedRun(project, run)?.hasModel,
    );
    putSetting(project, 'earlierRuns', earlier);
    putSetting(project, 'activeRun', id);
  });
}

/** Where a roll-back leads: the last model that was in use and is still kept, else the starter (a null run). */
export function earlierModel(project: Project): { run: number | null } | null {
  const run = getSetting(project, 'earlierRuns').findLast((id) => storedRun(project, id)?.hasModel);
  if (run) return { run };
  if (getSetting(project, 'activeRun') === null) return null;
  return starterFor(getSetting(project, 'standard')) && { run: null };
}

/** Each roll-back goes one model further back. */
export function rollBack(project: Project): { run: number | null } {
  return project.write(() => {
    const [target, left] = [earlierModel(project), getSetting(project, 'activeRun')];
    if (!target) {
      throw new KiremeError({
        en: 'There is no earlier model to roll back to. Choose a run whose model was kept.',
        ja: '戻せるモデルがありません。モデルが残っている実行を選んでください。',
      });
    }
    activateRun(project, target.run);
    putSetting(
      project,
      'earlierRuns',
      getSetting(project, 'earlierRuns').filter((run) => run !== left),
    );
    return target;
  });
}

/** Frees a model's space. The run's settings and scores stay. */
export function deleteRunModel(project: Project, id: number): void {
  project.write(() => {
    if (!storedRun(project, id)?.hasModel) throw noModelIn(id);
    if (id === getSetting(project, 'activeRun')) {
      throw new KiremeError({
        en: `The model of run ${id} is in use. Put another to use first.`,
        ja: `実行 ${id} のモデルは使用中です。先にほかのモデルに切り替えてください。`,
      });
    }
    if (id === getSetting(project, 'frozenRun')) {
      throw new KiremeError({
        en: `The model of run ${id} has to stay: it makes the suggestions for dev and test.`,
        ja: `実行 ${id} のモデルは dev と test の提案を出しているため、削除できません。`,
      });
    }
    deleteModel(project, id);
  });
}

const UPDATES_KEPT = { models: 2, latest: 10, records: 100 };

/**
 * Keeps automatic updates from swelling the file. Only their last models stay, and their older records are thinned
 * where they lie thickest, so that what is left still spans the project's history.
 */
export function pruneUpdates(project: Project): void {
  project.write(() => {
    const inUse = [getSetting(project, 'activeRun'), getSetting(project, 'frozenRun')];
    const updates = listRuns(project).filter((run) => run.kind === 'update' && run.state !== 'running');
    const withModels = updates.filter((run) => run.hasModel);
    for (const { id } of withModels.slice(UPDATES_KEPT.models))
      if (!inUse.includes(id)) deleteModel(project, id);

    const old = updates.slice(UPDATES_KEPT.latest - 1).filter((run) => !run.hasModel);
    for (let excess = updates.length - UPDATES_KEPT.records; excess > 0; excess--) {
      const holes = old.slice(2).map((after, i) => old[i].id - after.id);
      const [{ id }] = old.splice(1 + holes.indexOf(Math.min(...holes)), 1);
      deleteRun(project, id);
    }
  });
}
