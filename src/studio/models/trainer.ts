import { decodeModel, encodeModel, type Sections } from '../../model/file.ts';
import { foldedHash, recordText, textRecords } from '../../model/seen-text.ts';
import { cutSentences } from '../../formats/prose/sentences.ts';
import { removeCheckpoint, runTrainer } from '../../training/index.ts';
import type { PretrainRequest, TaggerRequest, Trained, TrainerRequest } from '../../training/request.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';

export type SegmenterRequest = Exclude<TrainerRequest, TaggerRequest | PretrainRequest>;

const taggerCheckpoint = (checkpoint: string) => `${checkpoint}.tagger`;

/** For a run whose result is safe, or that is given up. */
export const removeCheckpoints = (checkpoint: string): void =>
  [checkpoint, taggerCheckpoint(checkpoint)].forEach(removeCheckpoint);

export function withSections(bytes: Uint8Array, sections: Sections): Uint8Array {
  if (!Object.keys(sections).length) return bytes;
  const file = decodeModel(bytes);
  return encodeModel({ ...file, sections: { ...file.sections, ...sections } });
}

/** The records of all raw text behind a request: its own, and that of each model that it learns from. */
function seenText(request: SegmenterRequest): Sections {
  const {
    teachers = [],
    options = {},
    texts,
  } = { teachers: undefined, options: undefined, texts: undefined, ...request };
  const models = [request.from, ...teachers, ...Object.values(options)].filter(
    (value) => value instanceof Uint8Array,
  );
  const inherited = models.map((bytes) => textRecords(decodeModel(bytes).sections));
  return Object.assign(
    {},
    ...inherited,
    texts && recordText(texts.flatMap(cutSentences).map(foldedHash)),
  ) as Sections;
}

/** Trains a segmenter and then, if there are `tagged` sentences, its part-of-speech tagger. */
export async function trainModel(
  request: SegmenterRequest,
  job: Job,
  tagged?: Pick<TaggerRequest, 'train' | 'dev'>,
): Promise<Trained> {
  const trained = await runTrainer(request, trainingOptions(job));
  if (tagged) {
    const { seed, backend, checkpointSeconds, keepBest } = request;
    const checkpoint = request.checkpoint && taggerCheckpoint(request.checkpoint);
    const settings = {
      seed,
      backend,
      checkpoint,
      checkpointSeconds,
      keepBest: keepBest && !!tagged.dev?.length,
    };
    // A stage of its own, which stays out of the segmenter's curve.
    const progress: Job['progress'] = (state) => job.progress?.({ ...state, stage: 'tagging' });
    const options = trainingOptions({ ...job, progress, training: undefined });
    trained.bytes = (
      await runTrainer({ kind: 'tagger', model: trained.bytes, ...tagged, ...settings }, options)
    ).bytes;
  }
  return { ...trained, bytes: withSections(trained.bytes, seenText(request)) };
}
