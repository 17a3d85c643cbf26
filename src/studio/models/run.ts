// One run, from its first row in the project to the commit that may put its model to use.
import { setImmediate } from 'node:timers/promises';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { annotatedFields } from '../../project/annotated.ts';
import type { Project } from '../../project/project.ts';
import { finishRun, startRun, storedRun, sweepRuns } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import type { Segmented } from '../../text/gaps.ts';
import { type Message, toFailure } from '../../text/message.ts';
import { measuresOf, scoreFields } from '../../text/score-fields.ts';
import { removeCheckpoint } from '../../training/index.ts';
import { descriptorOf } from '../../training/presets.ts';
import type { Job } from '../jobs/job.ts';
import { storeModel } from './bytes.ts';
import type { TrainingData } from './data.ts';
import { addScores, devScoreOf } from './dev-scores.ts';
import { withFields } from './fields.ts';
import { lineOf, modelInUse, rememberModel, type RunModel } from './in-use.ts';
import { inheritSettings, planRun, type RunPlan } from './plan.ts';
import { pruneUpdates } from './prune.ts';
import { activateRun, checkpointOf, type Run, type RunRecord } from './runs.ts';
import { type Preparation, prepareTraining, type RunSettings } from './settings.ts';
import { type Comparison, judge, type Verdict } from './takeover.ts';
import { type Trainer, trainModel } from './trainer.ts';

export interface RunOrder {
  kind: 'full' | 'update';
  data: TrainingData;
  asked: RunSettings;
  /** Makes it a quick update; see `UpdateRequest`. */
  changed?: number[];
  /** In place of a process of its own. */
  trainer?: Trainer;
}

const OVERTAKEN: Message = {
  en: 'This model was held back: another was put to use while it was being trained.',
  ja: '学習中に別のモデルに切り替えられたため、このモデルへの切り替えは見送りました。',
};

/** Learns only cuts, on a part of the gold, to stand in for a model that has learnt all of it. */
async function trainTrial({ request }: Preparation, train: Segmented[], job: Job): Promise<Model | null> {
  if (!descriptorOf(request.preset).quick) return null;
  const sentences = train.map(({ text, gaps }) => ({ text, gaps }));
  const quiet = { signal: job.signal, background: job.background };
  const trial = { ...request, kind: 'train' as const, train: sentences, dev: [], keepBest: false };
  return loadModel((await trainModel(trial, quiet)).bytes);
}

function comparisonOf(
  project: Project,
  { data, asked }: RunOrder,
  { basis, train }: RunPlan,
  [candidate, inUse]: [Model, RunModel],
  job: Job,
): Comparison {
  const [ours, theirs] = [basis.line, lineOf(project, inUse.run, inUse.model)];
  const fields = annotatedFields(project);
  return {
    candidate,
    inUse: inUse.model,
    train,
    dev: fields.length ? withFields(project, data.dev) : data.dev.map((one) => ({ ...one, attributes: [] })),
    fields,
    isNewKind:
      ours.start !== theirs.start ||
      ours.startName !== theirs.startName ||
      candidate.info.preset !== inUse.model.info.preset ||
      !!basis.dropped,
    mustGain: !!asked.rawText,
    trial: async (kind, sentences) =>
      trainTrial(
        kind === 'candidate' ? basis : await prepareTraining(project, await inheritSettings(project, {})),
        sentences,
        job,
      ),
  };
}

/** Scores the model, and says whether it may replace `inUse`. */
async function assess(project: Project, order: RunOrder, plan: RunPlan, model: Model, job: Job) {
  const { kind, data, asked } = order;
  const inUse = await modelInUse(project);
  const devFields =
    kind === 'full' && model.hasTags
      ? scoreFields(
          withFields(project, data.dev).filter(({ attributes }) => attributes.length),
          ({ text }) => model.tag(text),
          measuresOf(model.fields),
        )
      : undefined;
  let verdict: Verdict = {};
  // An update continues the model that it set out from, and would bring it back after a roll-back.
  if (kind === 'update' && inUse?.run !== plan.basis.inUse?.run) verdict = { heldBack: OVERTAKEN };
  else if (inUse && !asked.activate)
    verdict = await judge(comparisonOf(project, order, plan, [model, inUse], job));
  const before = inUse && { run: inUse.run, dev: devScoreOf(inUse.model, data.dev) };
  return { ...verdict, dev: devScoreOf(model, data.dev), devFields, before };
}

export async function performRun(project: Project, order: RunOrder, job: Job): Promise<Run> {
  const began = performance.now();
  const { kind, data, asked, changed, trainer } = order;
  const plan = await planRun(project, data, asked, changed);
  const { record, basis } = plan;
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
    const request = { ...plan.request, checkpoint };
    const { bytes, options, ...used } = await trainModel(request, { ...job, training }, plan.recipe, trainer);
    record.settings = { ...options, ...record.settings, ...used };
    job.progress?.({ stage: 'scoring', fraction: 1 });
    const model = await loadModel(bytes);
    const { note, heldBack: reason, ...scores } = await assess(project, order, plan, model, job);
    if (note) training({ type: 'note', text: note });
    storeModel(project, id, bytes);
    if (basis.startBytes) storeModel(project, id, basis.startBytes, 'start');
    // A cancel that came during the scoring is heard only after a whole turn of the event loop.
    await setImmediate().then(() => setImmediate());
    job.signal?.throwIfAborted();
    project.write(() => {
      const { before, dev } = scores;
      const isOvertaken = !asked.activate && getSetting(project, 'activeRun') !== (before?.run ?? null);
      const heldBack = reason ?? (isOvertaken ? OVERTAKEN : undefined);
      const seconds = (performance.now() - began) / 1000;
      finishRun(project, id, 'done', { ...record, ...scores, heldBack, activated: !heldBack, seconds });
      addScores(project, data.dev, [{ run: id, dev }, ...(before ? [before] : [])]);
      if (heldBack) return;
      activateRun(project, id);
      rememberModel(project, { run: id, bytes, model });
    });
    job.committed?.();
  } catch (error) {
    const failure = job.signal?.aborted ? undefined : toFailure(error).text;
    finishRun(project, id, failure ? 'failed' : 'cancelled', { ...record, ...forResuming, failure });
    throw error;
  } finally {
    pruneUpdates(project);
  }
  if (checkpoint) removeCheckpoint(checkpoint);
  return storedRun<RunRecord>(project, id)!;
}
