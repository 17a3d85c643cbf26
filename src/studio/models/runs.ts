import { deleteModel } from '../../project/model-pieces.ts';
import type { Project } from '../../project/project.ts';
import { type StoredRun, storedRun, storedRuns } from '../../project/runs.ts';
import { getSetting, putSetting } from '../../project/settings.ts';
import { KiremeError, type Message } from '../../text/message.ts';
import { hashText } from '../../text/random.ts';
import type { FieldScores } from '../../text/score-fields.ts';
import { checkpointFiles, removeCheckpoint } from '../../training/index.ts';
import { namedBytes, noModelIn } from './bytes.ts';
import type { DataSummary } from './data.ts';
import { type DevScore, type DevScores, type ScoredRun, scoreIn } from './dev-scores.ts';
import type { Line } from './in-use.ts';
import type { RunSettings } from './settings.ts';
import { starterVersion } from './starter.ts';

export interface CurvePoint {
  epoch: number;
  loss: number;
  devF1?: number;
}

export interface RunRecord {
  /** As they were resolved. */
  settings: RunSettings;
  /** As they were given, until the run is done. */
  asked?: RunSettings;
  /** That of its `TrainingData`, until the run is done. */
  lastSentence?: number;
  /** An imported model and a run of 0.1.0 have none. */
  line?: Line;
  data: DataSummary;
  curve: CurvePoint[];
  notes: Message[];
  seconds?: number;
  /** On dev as it was when the run ended. What is shown later comes from `scoredRuns`. */
  dev?: DevScore | null;
  /** The same for the fields that dev has gold for. */
  devFields?: FieldScores;
  /** The model that was in use when the run ended. */
  before?: ScoredRun;
  /** Whether it took over when it finished. */
  activated?: boolean;
  /** Why it did not. */
  heldBack?: Message;
  failure?: Message;
}

export type Run = StoredRun<RunRecord> & { resumable?: boolean };

const KILLED: Message = {
  en: 'Kireme was stopped, or ran out of memory, during this run.',
  ja: '学習の途中で Kireme が終了したか、メモリが足りなくなりました。',
};

/** Named by the settings, so that asking for the same run again resumes it. */
export function checkpointOf(project: Project, asked: RunSettings): string {
  const given = Object.entries(asked).filter(([, value]) => value !== undefined && String(value));
  return `${project.path}.${hashText(given.sort().join('\n')).toString(36)}.checkpoint`;
}

/** Newest first. */
export const listRuns = (project: Project): Run[] =>
  storedRuns<RunRecord>(project).map((run) => {
    const { kind, state, record } = run;
    if (state === 'failed') record.failure ??= KILLED;
    const asked = kind === 'full' && state !== 'running' && record.asked;
    return { ...run, resumable: !!asked && checkpointFiles(checkpointOf(project, asked)).length > 0 };
  });

/** The same, with every score from `scores`, so that all are on the same sentences. */
export const scoredRuns = (project: Project, scores: DevScores): Run[] =>
  listRuns(project).map(({ record: { before, devFields: _, ...record }, ...run }) => ({
    ...run,
    record: {
      ...record,
      dev: scoreIn(project, scores, run.id),
      before: before && { run: before.run, dev: scoreIn(project, scores, before.run) },
    },
  }));

export function resumableRun(project: Project, id: number): Run {
  const run = listRuns(project).find((other) => other.id === id);
  if (run?.resumable) return run;
  throw new KiremeError({
    en: `Run ${id} has no checkpoint to resume from. Start a new run.`,
    ja: `学習 #${id} には再開できるチェックポイントがありません。新しく学習してください。`,
  });
}

const hasStarter = (project: Project): boolean => starterVersion(getSetting(project, 'standard')) > 0;

export function activeRun(project: Project): Run | undefined {
  const id = getSetting(project, 'activeRun');
  return id === null ? undefined : storedRun<RunRecord>(project, id);
}

/** Puts a run's model to use, or for null goes back to the starter. */
export function activateRun(project: Project, id: number | null): void {
  project.write(() => {
    if (id !== null && !storedRun(project, id)?.hasModel) throw noModelIn(id);
    if (id === null) namedBytes(project, 'starter');
    const previous = getSetting(project, 'activeRun');
    // With no starter, the first model is frozen for dev and test once it is no longer the latest.
    const hasFrozen = getSetting(project, 'frozenRun') !== null || hasStarter(project);
    if (previous !== id && !hasFrozen) putSetting(project, 'frozenRun', previous);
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
  return hasStarter(project) ? { run: null } : null;
}

/** Each roll-back goes one model further back. */
export function rollBack(project: Project): { run: number | null } {
  return project.write(() => {
    const [target, left] = [earlierModel(project), getSetting(project, 'activeRun')];
    if (!target) {
      throw new KiremeError({
        en: 'There is no earlier model to roll back to. Choose a run whose model was kept.',
        ja: '戻せるモデルがありません。モデルが残っている学習を選んでください。',
      });
    }
    activateRun(project, target.run);
    const earlier = getSetting(project, 'earlierRuns').filter((run) => run !== left);
    putSetting(project, 'earlierRuns', earlier);
    return target;
  });
}

/** Frees the space of a run's model, or of a stopped run's checkpoint. Its record stays. */
export function deleteRunModel(project: Project, id: number): void {
  const run = listRuns(project).find((other) => other.id === id);
  if (run?.resumable) return removeCheckpoint(checkpointOf(project, run.record.asked!));
  project.write(() => {
    if (!storedRun(project, id)?.hasModel) throw noModelIn(id);
    if (id === getSetting(project, 'activeRun')) {
      throw new KiremeError({
        en: `The model of run ${id} is in use. Put another to use first.`,
        ja: `学習 #${id} のモデルは使用中です。先にほかのモデルに切り替えてください。`,
      });
    }
    if (id === getSetting(project, 'frozenRun')) {
      throw new KiremeError({
        en: `The model of run ${id} has to stay: it makes the suggestions for dev and test.`,
        ja: `学習 #${id} のモデルは dev と test の提案を出しているため、削除できません。`,
      });
    }
    deleteModel(project, id);
  });
}
