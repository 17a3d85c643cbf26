import { cutSentences } from '../../formats/prose/sentences.ts';
import { decodeModel, encodeModel, parseModel, type Sections } from '../../model/file.ts';
import type { Recipe } from '../../model/recipe-types.ts';
import { carriedWords, recipeSection, withWords } from '../../model/recipe.ts';
import { foldedHash, recordText, textRecords } from '../../model/seen-text.ts';
import { runTrainer } from '../../training/index.ts';
import type {
  DistilRequest,
  SelfTrainRequest,
  Trained,
  TrainRequest,
  UpdateRequest,
} from '../../training/request.ts';
import type { TrainingOptions } from '../../training/types.ts';
import { type Job, trainingOptions } from '../jobs/job.ts';

export type SegmenterRequest = TrainRequest | UpdateRequest | DistilRequest | SelfTrainRequest;

export type Trainer = (request: SegmenterRequest, options: TrainingOptions) => Promise<Trained>;

export function withSections(bytes: Uint8Array, sections: Sections): Uint8Array {
  if (!Object.keys(sections).length) return bytes;
  const file = decodeModel(bytes);
  return encodeModel({ ...file, sections: { ...file.sections, ...sections } });
}

/** The records of all raw text behind a request, and the words that its parent carries. */
function inheritedSections(request: SegmenterRequest): Sections {
  const records = 'texts' in request ? recordText(request.texts.flatMap(cutSentences).map(foldedHash)) : {};
  const options = 'options' in request ? Object.values(request.options ?? {}) : [];
  const parent = request.from ? parseModel(request.from).sections : {};
  for (const model of [...options, ...('teachers' in request ? request.teachers : [])])
    if (model instanceof Uint8Array) Object.assign(records, textRecords(decodeModel(model).sections));
  return withWords({ ...textRecords(parent), ...records }, carriedWords(parent));
}

/** Trains a model, and writes into its file what the trainer does not know. One that is not kept needs no recipe. */
export async function trainModel(
  request: SegmenterRequest,
  job: Job,
  recipe?: Recipe,
  train: Trainer = runTrainer,
): Promise<Trained> {
  const sections = { ...inheritedSections(request), ...(recipe && recipeSection(recipe)) };
  // An update has no time to write its file twice.
  if (request.kind === 'update') return train({ ...request, sections }, trainingOptions(job));
  const trained = await train(request, trainingOptions(job));
  return { ...trained, bytes: withSections(trained.bytes, sections) };
}
