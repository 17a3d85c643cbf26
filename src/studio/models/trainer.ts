import { cutSentences } from '../../formats/prose/sentences.ts';
import { decodeModel, encodeModel, type Sections } from '../../model/file.ts';
import { foldedHash, recordText, textRecords } from '../../model/seen-text.ts';
import { runTrainer } from '../../training/index.ts';
import type { PretrainRequest, TaggerRequest, Trained, TrainerRequest } from '../../training/request.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';

export type SegmenterRequest = Exclude<TrainerRequest, TaggerRequest | PretrainRequest>;

export function withSections(bytes: Uint8Array, sections: Sections): Uint8Array {
  if (!Object.keys(sections).length) return bytes;
  const file = decodeModel(bytes);
  return encodeModel({ ...file, sections: { ...file.sections, ...sections } });
}

/** The records of all raw text behind a request: its own, and that of each model that it learns from. */
function seenText(request: SegmenterRequest): Sections {
  const records = 'texts' in request ? recordText(request.texts.flatMap(cutSentences).map(foldedHash)) : {};
  const options = 'options' in request ? Object.values(request.options ?? {}) : [];
  for (const model of [request.from, ...options, ...('teachers' in request ? request.teachers : [])])
    if (model instanceof Uint8Array) Object.assign(records, textRecords(decodeModel(model).sections));
  return records;
}

/** Trains a segmenter and then, if there are `tagged` sentences, its part-of-speech tagger. */
export async function trainModel(
  request: SegmenterRequest,
  job: Job,
  tagged?: Pick<TaggerRequest, 'train' | 'dev'>,
): Promise<Trained> {
  const trained = await runTrainer(request, trainingOptions(job));
  const model = withSections(trained.bytes, seenText(request));
  if (!tagged) return { ...trained, bytes: model };
  const { seed, backend, keepBest, checkpoint, checkpointSeconds } = request;
  const settings = {
    seed,
    backend,
    keepBest,
    checkpointSeconds,
    checkpoint: checkpoint && `${checkpoint}.tagger`,
  };
  // A stage of its own, which leaves the segmenter's curve and checkpoint alone.
  const progress: Job['progress'] = (state) => job.progress?.({ ...state, stage: 'tagging' });
  const options = trainingOptions({ ...job, progress, training: undefined });
  const { bytes } = await runTrainer({ kind: 'tagger', model, ...tagged, ...settings }, options);
  return { ...trained, bytes };
}
