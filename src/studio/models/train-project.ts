// The ways in which a project's model is trained: as asked, as well as can be, and in the background.
import { statSync } from 'node:fs';
import { parseModel } from '../../model/file.ts';
import { touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { lastRunLogId } from '../../project/runs.ts';
import { countSentences } from '../../project/sentences.ts';
import { isComplete } from '../../text/gaps.ts';
import type { KiremeError, Message } from '../../text/message.ts';
import { descriptorOf } from '../../training/presets.ts';
import { hashOf } from '../../training/rows/gold-words.ts';
import { isMostlyGone } from '../../training/rows/layers.ts';
import type { Job } from '../jobs/job.ts';
import { type TrainingData, trainingData } from './data.ts';
import { withFields } from './fields.ts';
import { TOO_LITTLE_TEXT } from './improve.ts';
import { lineOf, modelInUse } from './in-use.ts';
import { performRun } from './run.ts';
import { activeRun, resumableRun, type Run } from './runs.ts';
import type { RunSettings } from './settings.ts';
import { devCanJudge } from './takeover.ts';
import type { Trainer } from './trainer.ts';

/** More changed sentences than this call for ordinary fine-tuning. */
const QUICK_LIMIT = 500;

const RAW_TEXT_UNTRIED: Message = {
  en: 'Raw text was not tried, because dev cannot yet show whether it helps.',
  ja: '生テキストの効果をまだ dev で確かめられないため、生テキストは試していません。',
};

/** Trains a model on the project's gold, keeps the run, and puts the model to use unless it is clearly worse. */
export async function trainProject(project: Project, settings: RunSettings, job: Job = {}): Promise<Run> {
  const run = (data: TrainingData, asked: RunSettings) =>
    performRun(project, { kind: 'full', data, asked }, job);
  if (!settings.resume) return run(trainingData(project), settings);
  const { record, logId } = resumableRun(project, settings.resume);
  // A checkpoint fits only the data that it began with.
  const earlier = trainingData(project, { logId, lastSentence: record.lastSentence! });
  const fits = earlier.summary.fingerprint === record.data.fingerprint;
  return run(fits ? earlier : trainingData(project), record.asked!);
}

/**
 * Trains as the model in use was trained, and then again with raw text where dev can show whether that helps.
 * @param paths Raw text beside the project's own.
 */
export async function trainBest(
  project: Project,
  paths: string[] = [],
  job: Job = {},
): Promise<{ runs: Run[]; notes: Message[] }> {
  // A mistyped path is refused before the first run, and not after it.
  for (const path of paths) statSync(path);
  const inUse = await modelInUse(project);
  const usedRawText = inUse && lineOf(project, inUse.run, inUse.model).rawText;
  // Raw text that has helped once is kept, and a run without it would only be a step back.
  if (usedRawText) return { runs: [await trainProject(project, { paths }, job)], notes: [] };
  const data = trainingData(project);
  const plain = await performRun(project, { kind: 'full', data, asked: {} }, job);
  const best = (await modelInUse(project))!.model;
  const annotated = data.summary.withheld + data.train.filter(({ gaps }) => isComplete(gaps)).length;
  const hasRawText = paths.length > 0 || countSentences(project).train > annotated;
  if (!hasRawText || !descriptorOf(plain.record.settings.preset!).quick) return { runs: [plain], notes: [] };
  if (!devCanJudge(best, data.dev)) return { runs: [plain], notes: [RAW_TEXT_UNTRIED] };
  job.progress?.({ stage: 'reading', fraction: 0 });
  try {
    return { runs: [plain, await trainProject(project, { rawText: true, paths }, job)], notes: [] };
  } catch (error) {
    const { code, text } = error as KiremeError;
    if (code !== TOO_LITTLE_TEXT) throw error;
    return { runs: [plain], notes: paths.length ? [text] : [] };
  }
}

/** What a process that stays between updates has at hand. */
export interface WarmStart {
  data: TrainingData;
  trainer: Trainer;
}

/**
 * Whether most of the fields that a run learnt have been taken back, which no update of its model could unlearn.
 * Beginning again is safe only while there is as much gold as then, and is tried only once.
 */
function mustUnlearn(project: Project, run: Run, bytes: Uint8Array, data: TrainingData): boolean {
  if (run.kind === 'imported' || run.logId !== lastRunLogId(project)) return false;
  const tagged = withFields(project, data.train).filter(({ attributes }) => attributes.length);
  const isGone = isMostlyGone(parseModel(bytes).sections, tagged.map(hashOf));
  return isGone && data.summary.gaps >= run.record.data.gaps;
}

/** Brings the model in use up to date with the latest corrections. Null if they hold nothing to learn. */
export async function updateModel(project: Project, job: Job = {}, warm?: WarmStart): Promise<Run | null> {
  const data = warm?.data ?? trainingData(project);
  const active = activeRun(project);
  if (!data.train.length || active?.record.data.fingerprint === data.summary.fingerprint) return null;
  const inUse = await modelInUse(project);
  if (!inUse) return performRun(project, { kind: 'update', data, asked: { from: 'scratch' } }, job);
  if (!descriptorOf(inUse.model.info.preset).updatesInBackground) return null;
  if (active && mustUnlearn(project, active, inUse.bytes, data))
    return performRun(project, { kind: 'update', data, asked: {} }, job);
  const touched = new Set(touchedSince(project, active?.logId ?? 0).sentences);
  const changed = data.train.flatMap(({ id }, index) => (touched.has(id) ? index : []));
  if (!changed.length) return null;
  const quick = changed.length <= QUICK_LIMIT ? { changed, trainer: warm?.trainer } : {};
  return performRun(project, { kind: 'update', data, asked: { from: 'current' }, ...quick }, job);
}
