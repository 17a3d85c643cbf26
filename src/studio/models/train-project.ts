import { setImmediate } from 'node:timers/promises';
import { loadModel } from '../../model/index.ts';
import { touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { finishRun, saveModel, startRun, storedRun, sweepRuns } from '../../project/runs.ts';
import { KiremeError, toFailure } from '../../text/message.ts';
import { removeCheckpoint } from '../../training/index.ts';
import { noTagsError } from '../../training/networks/tagger/index.ts';
import { checkDev, descriptorOf } from '../../training/presets.ts';
import type { Job } from '../jobs/job.ts';
import { bytesOfRun } from './bytes.ts';
import { toExample, type TrainingData, trainingData } from './data.ts';
import { readRawText } from './improve.ts';
import { scoreTagger, taggedGold } from './parts-of-speech.ts';
import {
  activateRun,
  activeRun,
  checkpointOf,
  pruneUpdates,
  resumableRun,
  type Run,
  type RunRecord,
  usualSettings,
} from './runs.ts';
import { scoreModel } from './score.ts';
import { prepareTraining, type RunSettings } from './settings.ts';
import { modelToBeat, reasonToHoldBack } from './takeover.ts';
import { type SegmenterRequest, trainModel } from './trainer.ts';

/** More changed sentences than this call for ordinary fine-tuning. */
const QUICK_LIMIT = 500;

const noDataError = ({ summary: { withheld } }: TrainingData) =>
  new KiremeError({
    en: `There is nothing to train on: the train split has no gold${withheld ? ` but ${withheld} sentences that are also in dev or test` : ''}. Confirm some sentences, or import a corpus as gold.`,
    ja: `学習できるデータがありません。train に正解がありません${withheld ? `（dev や test と重複する ${withheld} 文は除きます）` : ''}。文を確定するか、コーパスを正解として取り込んでください。`,
  });

/** Trains a model on the project's gold, keeps the run, and puts the model to use unless it is clearly worse. */
export async function trainProject(project: Project, settings: RunSettings, job: Job = {}): Promise<Run> {
  if (!settings.resume) return run(project, 'full', trainingData(project), settings, job);
  const { record, logId } = resumableRun(project, settings.resume);
  // A checkpoint fits only the data that it began with.
  const earlier = trainingData(project, { logId, lastSentence: record.lastSentence! });
  const fits = earlier.summary.fingerprint === record.data.fingerprint;
  return run(project, 'full', fits ? earlier : trainingData(project), record.asked!, job);
}

/** Brings the model in use up to date with the latest corrections. Null if they hold nothing to learn. */
export async function updateModel(project: Project, job: Job = {}): Promise<Run | null> {
  const data = trainingData(project);
  const active = activeRun(project);
  if (!data.train.length || active?.record.data.fingerprint === data.summary.fingerprint) return null;
  if (!active && !bytesOfRun(project, null)) return run(project, 'update', data, { from: 'scratch' }, job);
  if (active && !descriptorOf(active.record.settings.preset!).updatesInBackground) return null;
  const touched = new Set(touchedSince(project, active?.logId ?? 0).sentences);
  const changed = data.train.flatMap(({ id }, index) => (touched.has(id) ? index : []));
  if (!changed.length) return null;
  const quick = changed.length <= QUICK_LIMIT ? changed : undefined;
  return run(project, 'update', data, { from: 'current' }, job, quick);
}

/** Reads every file, and refuses whatever can be refused, before the run is recorded. */
async function prepare(project: Project, data: TrainingData, asked: RunSettings, changed?: number[]) {
  if (!data.train.length) throw noDataError(data);
  checkDev(asked, data.dev);
  const settings = asked.rawText ? usualSettings(project, asked) : asked;
  const tagged = settings.tags
    ? { train: taggedGold(project, data.train), dev: taggedGold(project, data.dev) }
    : undefined;
  if (tagged?.train.length === 0) throw noTagsError();
  const { request: common, notes, ...start } = await prepareTraining(project, settings);
  const { preset, seed } = common;
  const gold = {
    ...common,
    train: data.train.map(toExample),
    dev: data.dev.map(({ text, gaps }) => ({ text, gaps })),
  };
  let request: SegmenterRequest = { ...gold, kind: 'train', search: settings.search };
  if (changed) request = { ...common, kind: 'update', train: gold.train, from: common.from!, changed };
  if (settings.rawText)
    request = { ...gold, kind: 'self-train', texts: readRawText(project, data.train, settings, notes) };
  const record: RunRecord = {
    settings: { ...settings, preset, seed, from: start.from },
    data: data.summary,
    curve: [],
    notes,
  };
  return { request, tagged, record, start };
}

/** @param changed Makes it a quick update; see `UpdateRequest`. */
async function run(
  project: Project,
  kind: Run['kind'],
  data: TrainingData,
  asked: RunSettings,
  job: Job,
  changed?: number[],
): Promise<Run> {
  const began = performance.now();
  const { request, tagged, record, start } = await prepare(project, data, asked, changed);
  const training: Job['training'] = (event) => {
    if (event.type === 'point' && kind === 'full')
      record.curve.push({ epoch: event.epoch, loss: event.loss, devF1: event.devF1 });
    if (event.type === 'note') record.notes.push(event.text);
    job.training?.(event);
  };
  for (const text of record.notes) job.training?.({ type: 'note', text });
  const checkpoint = kind === 'full' ? checkpointOf(project, asked) : undefined;
  const forResuming = { asked, lastSentence: data.lastSentence };
  sweepRuns(project);
  const id = startRun(project, kind, { ...record, ...forResuming }, data.logId);
  try {
    const { bytes, options, ...used } = await trainModel(
      { ...request, checkpoint },
      { ...job, training },
      tagged,
    );
    record.settings = { ...options, ...record.settings, ...used };
    job.progress?.({ stage: 'scoring', fraction: 1 });
    const model = await loadModel(bytes);
    record.dev = scoreModel(model, data.dev);
    if (tagged) record.devTags = scoreTagger(model, tagged.dev);
    const inUse = await modelToBeat(project, asked, start);
    record.heldBack = inUse && reasonToHoldBack(model, inUse, data.dev);
    saveModel(project, id, bytes);
    // A cancel that came during the scoring is heard only after a whole turn of the event loop.
    await setImmediate().then(() => setImmediate());
    job.signal?.throwIfAborted();
    project.write(() => {
      const activated = !record.heldBack;
      finishRun(project, id, 'done', { ...record, activated, seconds: (performance.now() - began) / 1000 });
      if (activated) activateRun(project, id);
    });
  } catch (error) {
    const failure = job.signal?.aborted ? undefined : toFailure(error).text;
    finishRun(project, id, failure ? 'failed' : 'cancelled', {
      ...record,
      ...forResuming,
      failure,
      heldBack: undefined,
    });
    throw error;
  } finally {
    pruneUpdates(project);
  }
  if (checkpoint) removeCheckpoint(checkpoint);
  return storedRun<RunRecord>(project, id)!;
}
