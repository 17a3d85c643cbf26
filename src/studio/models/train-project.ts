import { loadModel } from '../../model/index.ts';
import { touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { finishRun, saveModel, startRun, storedRun, sweepRuns } from '../../project/runs.ts';
import { toFailure } from '../../text/message.ts';
import { train } from '../../training/index.ts';
import type { TrainingEvent } from '../../training/types.ts';
import { likeLastRun } from './improve.ts';
import { scoreModel } from './score.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';
import { bytesOfRun } from './bytes.ts';
import { type TrainingData, trainingData } from './data.ts';
import { type Plan, planRun } from './plan.ts';
import { activateRun, activeRun, pruneUpdates, type Run, type RunRecord, type RunSettings } from './runs.ts';
import { rivalOf } from './start.ts';
import { addTagger, scoreTagger, taggedGold } from './parts-of-speech.ts';
import { objectionTo } from './takeover.ts';

/** Trains a model on the project's gold, keeps the run, and puts the model to use unless it is clearly worse. */
export const trainProject = (project: Project, settings: RunSettings, job: Job = {}): Promise<Run> =>
  run(
    project,
    'full',
    trainingData(project),
    settings.rawText ? likeLastRun(project, settings) : settings,
    job,
  );

/** More changed sentences than this call for ordinary fine-tuning. */
const QUICK_LIMIT = 500;

/** Brings the model in use up to date with the latest corrections. Null if they hold nothing to learn. */
export async function updateModel(project: Project, job: Job = {}): Promise<Run | null> {
  const data = trainingData(project);
  const active = activeRun(project);
  if (!data.train.length || active?.record.data.fingerprint === data.summary.fingerprint) return null;
  if (!bytesOfRun(project, active?.id ?? null)) return run(project, 'update', data, { from: 'scratch' }, job);
  const touched = new Set(touchedSince(project, active?.logId ?? 0).sentences);
  const fresh = data.train.flatMap(({ id }, index) => (touched.has(id) ? index : []));
  if (!fresh.length) return null;
  return run(
    project,
    'update',
    data,
    { from: 'current' },
    job,
    fresh.length <= QUICK_LIMIT ? fresh : undefined,
  );
}

/** Gives the model file, and writes the curve, the notes and the settings that were used into the record. */
async function learn({ request, tagged, record }: Plan, job: Job): Promise<Uint8Array> {
  const training = (event: TrainingEvent) => {
    if (event.type === 'point')
      record.curve.push({ epoch: event.epoch, loss: event.loss, devF1: event.devF1 });
    if (event.type === 'note') record.notes.push(event.text);
    job.training?.(event);
  };
  const { bytes, ...used } = await train(request, trainingOptions({ ...job, training }));
  Object.assign(record.settings, used);
  return tagged
    ? addTagger({ model: bytes, tagged, seed: request.seed, backend: request.backend }, job)
    : bytes;
}

/** Writes the scores on dev into the record, and why the model is held back if it is. */
async function judge(
  project: Project,
  { data, start, tagged, record }: Plan,
  bytes: Uint8Array,
): Promise<void> {
  const model = await loadModel(bytes);
  record.dev = scoreModel(model, data.dev);
  if (tagged) record.devTags = scoreTagger(model, taggedGold(project, data.dev));
  const rival = record.settings.activate ? null : await rivalOf(project, start);
  const objection = rival && objectionTo(model, rival, data.dev);
  if (objection) record.heldBack = objection;
}

async function run(
  project: Project,
  kind: Run['kind'],
  data: TrainingData,
  asked: RunSettings,
  job: Job,
  fresh?: number[],
): Promise<Run> {
  const began = performance.now();
  const plan = await planRun(project, data, asked, fresh);
  const { record } = plan;
  sweepRuns(project);
  const id = startRun(project, kind, record, data.logId);
  try {
    const bytes = await learn(plan, job);
    job.progress?.({ stage: 'scoring', fraction: 1 });
    await judge(project, plan, bytes);
    if (kind === 'update') record.curve = [];
    saveModel(project, id, bytes);
    project.write(() => {
      const activated = !record.heldBack;
      finishRun(project, id, 'done', { ...record, activated, seconds: (performance.now() - began) / 1000 });
      if (activated) activateRun(project, id);
    });
  } catch (error) {
    if (job.signal?.aborted) finishRun(project, id, 'cancelled', record);
    else finishRun(project, id, 'failed', { ...record, failure: toFailure(error).text });
    throw error;
  } finally {
    pruneUpdates(project);
  }
  return storedRun<RunRecord>(project, id)!;
}
