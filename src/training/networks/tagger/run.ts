import { decodeModel, encodeModel, sectionOf, type Sections } from '../../../model/file.ts';
import { loadModel } from '../../../model/index.ts';
import {
  columnsOf,
  hasTagger,
  headerSection,
  headsOf,
  type TaggerHeader,
  taggerHeader,
  TAGS_PREFIX,
} from '../../../model/networks/tagger/file.ts';
import { Vocabulary } from '../../../model/vocabulary.ts';
import { denseNames } from '../../../model/networks/window/shape.ts';
import { seededRandom } from '../../../text/random.ts';
import { chooseBackend } from '../../backends/index.ts';
import { trainingKernel } from '../../kernel.ts';
import { fit, type Job } from '../../core/loop.ts';
import { initialWeights } from '../../core/adam.ts';
import { denseShapes } from '../window/network.ts';
import { noveltyOf, rehearse, runsOf, settleLabels } from './examples.ts';
import { noTagsError } from './index.ts';
import { TagLearner, type TagRecipe } from './learner.ts';
import type { TaggingRequest } from './types.ts';

/** Each row takes 70 bytes of the model file. */
const MOST_ROWS = 24_000;
/** Even a handful of words gets this many steps. */
const LEAST_STEPS = 60;

function fromScratch(header: TaggerHeader, words: number): TagRecipe {
  const batch = Math.min(600, words / 10);
  const epochs = Math.max(6 * (500_000 / words) ** 0.25, (LEAST_STEPS * batch) / words);
  return {
    header,
    epochs: Math.round(Math.max(2, Math.min(30, epochs))),
    batch,
    inputDropout: 0.15,
    layerDropout: 0.15,
    rate: 0.006,
    decay: 0.1,
    table: {
      least: 1,
      most: MOST_ROWS,
      dropout: 0.2,
      rate: 0.02,
      damping: 0.01,
      decay: 0.1,
      negligible: 0.02,
    },
  };
}

/**
 * No decay and small steps for the layers, so that what the tagger knew stays. The steps grow with the share and the
 * number of words whose tags are new to it.
 */
function fineTuning(scratch: TagRecipe, novelty: number, words: number): TagRecipe {
  const boldness = Math.min(1, 10 * novelty, (novelty * words) / 200);
  return {
    ...scratch,
    epochs: Math.ceil((scratch.epochs * (1 + boldness)) / 2),
    rate: 0.0005 + 0.003 * boldness,
    decay: 0,
    table: { ...scratch.table, most: MOST_ROWS / 4, rate: 0.01, damping: 0.1, decay: 0 },
  };
}

/** The old tagger's weights, with the output's columns moved to where their labels now are. */
function inheritedWeights(sections: Sections, old: TaggerHeader, header: TaggerHeader): Float32Array[] {
  const dense = denseNames(old).map((name) => sectionOf(sections, TAGS_PREFIX + name, Float32Array));
  const [before, after] = [old, header].map(({ combinations }) => headsOf(combinations));
  const [from, to] = [before, after].map(columnsOf);
  return dense.map((values, i) => {
    if (i < dense.length - 2) return values;
    const moved = new Float32Array((values.length / from) * to);
    for (let row = 0; row < values.length / from; row++) {
      before.forEach(({ start, size }, head) =>
        moved.set(
          values.subarray(row * from + start, row * from + start + size),
          row * to + after[head].start,
        ),
      );
    }
    return moved;
  });
}

/** Trains in this process. Everything but the trainer's own process calls `trainTags` instead. */
export async function runTagging(request: TaggingRequest, report: Job['report']): Promise<Uint8Array> {
  const file = decodeModel(request.model);
  const kernel = trainingKernel();
  const vocabulary = new Vocabulary(file, kernel);
  const runs = runsOf(request.tagged, await loadModel(request.model), vocabulary);
  const words = runs.flat().filter(({ labels }) => labels.length);
  if (!words.length) throw noTagsError();

  const had = hasTagger(file.sections) ? taggerHeader(file.sections) : undefined;
  const novelty = noveltyOf(words, had?.combinations ?? []);
  const old = novelty < 0.5 ? had : undefined;
  const combinations = settleLabels(words, old?.combinations ?? []);
  if (old) rehearse(runs.flat());
  const header = { width: 64, dilations: [1, 1], ...old, combinations };
  const scratch = fromScratch(header, words.length);
  const recipe = old ? fineTuning(scratch, novelty, words.length) : scratch;
  recipe.epochs = request.epochs ?? recipe.epochs;
  const random = seededRandom(request.seed);
  const weights = old
    ? inheritedWeights(file.sections, old, header)
    : denseShapes(header, columnsOf(headsOf(combinations))).map((size) => initialWeights(size, random));

  const backend = await chooseBackend(request.backend, 'fast');
  const home = { kernel, vocabulary, parent: old && file, request: {} };
  const learner = new TagLearner(home, recipe, runs, weights, random);
  await fit(learner, { request: { dev: [] }, backend, report });
  return encodeModel({
    ...file,
    sections: { ...file.sections, ...headerSection(header), ...(await learner.network.save(TAGS_PREFIX)) },
  });
}
