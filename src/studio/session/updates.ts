// Background updates, in a job process that stays. It keeps the gold, the model and the trainer in memory.
import { attempt } from '../../attempt.ts';
import { tidy } from '../../project/open.ts';
import type { Project } from '../../project/project.ts';
import { trainHere } from '../../training/dispatch.ts';
import { descriptorOf } from '../../training/presets.ts';
import { goldCacheOf } from '../cache/gold-cache.ts';
import type { Job } from '../jobs/job.ts';
import { type TrainingData, trainingData } from '../models/data.ts';
import { devScoreOf } from '../models/dev-scores.ts';
import { modelInUse } from '../models/in-use.ts';
import { planRun } from '../models/plan.ts';
import type { Run } from '../models/runs.ts';
import { updateModel } from '../models/train-project.ts';
import type { Trainer } from '../models/trainer.ts';

/** With less gold, the first update is quick enough without a rehearsal. */
const REHEARSE_FROM = 1000;

function cachedData(project: Project): TrainingData {
  const gold = () => [...goldCacheOf(project).current().sentences.values()].sort((a, b) => a.id - b.id);
  return trainingData(project, undefined, gold);
}

/** This process is already apart from the server, and its crash would fail only this update. */
const trainerFor =
  (project: Project): Trainer =>
  async (request, { onEvent, signal }) => {
    const inUse = await modelInUse(project);
    const loaded = inUse && inUse.bytes === request.from ? inUse.model : undefined;
    return trainHere({ ...request, loaded }, (event) => {
      signal?.throwIfAborted();
      onEvent?.(event);
    });
  };

/** Does beforehand what the first update would have to: it loads the gold and the model, and fills the trainer's caches. */
export async function prepareUpdates(project: Project): Promise<void> {
  const [data, inUse] = [cachedData(project), await modelInUse(project)];
  if (!inUse || !descriptorOf(inUse.model.info.preset).updatesInBackground) return;
  if (data.train.length < REHEARSE_FROM) return;
  const { request } = await planRun(project, data, { from: 'current' }, [data.train.length - 1]);
  await trainerFor(project)(request, {});
  devScoreOf(inUse.model, data.dev);
}

export async function updateFromMemory(project: Project, job: Job): Promise<Run | null> {
  const run = await updateModel(project, job, { data: cachedData(project), trainer: trainerFor(project) });
  // The model is in use whether or not this succeeds, and the next writer tries again.
  if (run) attempt(() => tidy(project));
  return run;
}
