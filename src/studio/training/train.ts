import { readDictionary } from '../../formats/dictionary.ts';
import { problemText } from '../../formats/lines.ts';
import { loadModel } from '../../model/index.ts';
import type { Model } from '../../model/types.ts';
import { touchedSince } from '../../project/log.ts';
import type { Project } from '../../project/project.ts';
import { finishRun, saveModel, startRun, storedRun, sweepRuns } from '../../project/runs.ts';
import { getSetting } from '../../project/settings.ts';
import { KiremeError, toFailure } from '../../text/message.ts';
import { noTagsError } from '../../training/tags/index.ts';
import { train } from '../../training/train.ts';
import type { TrainingEvent } from '../../training/types.ts';
import { likeLastRun, readRawText } from '../distill/improve.ts';
import { scoreModel } from '../evaluation/score-model.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';
import { activeBytes, bytesOfRun, readModelFile } from '../models/bytes.ts';
import { standardMismatch } from '../standards.ts';
import { toExample, type TrainingData, trainingData } from './data.ts';
import { readLanguageModel } from './pretrain.ts';
import { activateRun, activeRun, pruneUpdates, type Run, type RunRecord, type RunSettings } from './runs.ts';
import { addTagger, scoreTagger, taggedGold } from './tags.ts';
import { objectionTo } from './takeover.ts';

interface Start {
  from: string;
  bytes?: Uint8Array;
  model?: Model;
  /** The starter, where it was wanted but is another preset's network. */
  passedOver?: Uint8Array;
}

export async function startingPoint(project: Project, { from, preset }: RunSettings): Promise<Start> {
  if (from === 'scratch') return { from };
  if (from !== undefined && from !== 'starter' && from !== 'current')
    return { from, ...(await readModelFile(from)) };
  const bytes = from === 'current' ? activeBytes(project) : bytesOfRun(project, null);
  if (!bytes && from) {
    throw new KiremeError({
      en: "There is no starter model for this project's word standard. Train from scratch, or from a model file.",
      ja: 'このプロジェクトの単語基準には初期モデルがありません。ゼロから学習するか、モデルファイルを指定してください。',
    });
  }
  const model = bytes && (await loadModel(bytes));
  if (!model) return { from: 'scratch' };
  if (!from && preset && preset !== model.info.preset) return { from: 'scratch', passedOver: bytes };
  return { from: from ?? 'starter', bytes, model };
}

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

async function run(
  project: Project,
  kind: Run['kind'],
  data: TrainingData,
  asked: RunSettings,
  job: Job,
  fresh?: number[],
): Promise<Run> {
  const began = performance.now();
  if (!data.train.length) throw noDataError(data);
  const tagged = asked.tags ? taggedGold(project, data.train) : undefined;
  if (tagged?.length === 0) throw noTagsError();
  const standard = getSetting(project, 'standard');
  const start = await startingPoint(project, asked);
  const {
    preset = start.model?.info.preset ?? 'fast',
    seed = 1,
    backend = 'auto',
    dictionaries = [],
  } = asked;
  const dictionary = dictionaries.length ? readDictionary(dictionaries) : undefined;
  const languageModel = asked.languageModel ? readLanguageModel(asked.languageModel) : undefined;
  const record: RunRecord = {
    settings: { ...asked, preset, seed, from: start.from },
    data: data.summary,
    curve: [],
    notes: standardMismatch(standard, start.model?.info.standard, {
      en: 'The starting model',
      ja: '元のモデル',
    }),
  };
  for (const problem of dictionary?.skipped.slice(0, 3) ?? []) record.notes.push(problemText(problem));
  const { raw, notes = [] } = asked.rawText ? readRawText(project, data.train, asked) : {};
  record.notes.push(...notes);
  const onEvent = (event: TrainingEvent) => {
    if (event.type === 'point')
      record.curve.push({ epoch: event.epoch, loss: event.loss, devF1: event.devF1 });
    if (event.type === 'note') record.notes.push(event.text);
    job.training?.(event);
  };

  sweepRuns(project);
  const id = startRun(project, kind, record, data.logId);
  try {
    const dev = data.dev.map(({ text, gaps }) => ({ text, gaps }));
    const { theta, epochs, variant, characterWidth, typeWidth, search, transfer, layers, width } = asked;
    const { bytes: segmenter, ...used } = await train(
      {
        train: data.train.map(toExample),
        dev: fresh ? [] : dev,
        standard,
        preset,
        from: start.bytes,
        dictionaryOf: preset === 'accurate' ? start.passedOver : undefined,
        fresh,
        raw,
        dictionary,
        theta,
        epochs,
        variant,
        characterWidth,
        typeWidth,
        search,
        languageModel,
        transfer,
        layers,
        width,
        seed,
        backend,
      },
      trainingOptions({ ...job, training: onEvent }),
    );
    const bytes = tagged ? await addTagger({ model: segmenter, tagged, seed, backend }, job) : segmenter;
    job.progress?.({ stage: 'scoring', fraction: 1 });
    const model = await loadModel(bytes);
    Object.assign(record.settings, used);
    record.dev = scoreModel(model, dev);
    if (tagged) record.devTags = scoreTagger(model, taggedGold(project, data.dev));
    const rival = asked.activate ? null : await rivalOf(project, start);
    const objection = rival && objectionTo(model, rival, dev);
    if (objection) record.heldBack = objection;
    if (kind === 'update') record.curve = [];
    saveModel(project, id, bytes);
    project.write(() => {
      finishRun(project, id, 'done', {
        ...record,
        activated: !objection,
        seconds: (performance.now() - began) / 1000,
      });
      if (!objection) activateRun(project, id);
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

/** The model to beat. Whoever names another start than the starter has asked to leave the starter behind. */
async function rivalOf(project: Project, start: Start): Promise<Model | null> {
  if (start.from === 'current') return start.model!;
  if (activeRun(project)) return loadModel(activeBytes(project));
  if (start.passedOver) return loadModel(start.passedOver);
  return start.from === 'starter' ? start.model! : null;
}

function noDataError({ summary: { withheld } }: TrainingData): KiremeError {
  return new KiremeError({
    en: `There is nothing to train on: the train split has no gold${withheld ? ` but ${withheld} sentences that are also in dev or test` : ''}. Confirm some sentences, or import a corpus as gold.`,
    ja: `学習できるデータがありません。train に正解がありません${withheld ? `（dev や test と重複する ${withheld} 文は除きます）` : ''}。文を確定するか、コーパスを正解として取り込んでください。`,
  });
}
