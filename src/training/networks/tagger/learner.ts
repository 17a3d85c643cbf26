import { decodeModel, encodeModel, sectionOf, type Sections } from '../../../model/file.ts';
import { loadModel } from '../../../model/index.ts';
import { SEPARATOR, TAG_TABLE, WordFeatures } from '../../../model/networks/tagger/features.ts';
import {
  columnsOf,
  hasTagger,
  type Head,
  headerSection,
  headsOf,
  taggerHeader,
  TAGS_PREFIX,
} from '../../../model/networks/tagger/file.ts';
import { Vocabulary } from '../../../model/vocabulary.ts';
import { seededRandom } from '../../../text/random.ts';
import { scoreTags } from '../../../text/score.ts';
import { planBatches } from '../../core/batcher.ts';
import { Embeddings } from '../../core/embeddings.ts';
import { fit, type Learner, type RunContext } from '../../core/loop.ts';
import { mapShapes, randomWeights } from '../../core/optimiser.ts';
import { TrainableTable } from '../../core/table.ts';
import { trainingKernel } from '../../kernel.ts';
import type { TaggerRequest, Trained } from '../../request.ts';
import { windowScores, windowShapes } from '../window/network.ts';
import { noveltyOf, rehearse, sequencesOf, settleLabels, type Word } from './examples.ts';
import { noTagsError } from './index.ts';
import { headsLoss } from './ops.ts';

/** Each row takes 70 bytes of the model file. */
const MOST_ROWS = 24_000;
const GAP: Word = { keys: SEPARATOR, labels: [] };

/** A batch counts words. */
function fromScratch(words: number) {
  return {
    epochs: Math.round(Math.max(2, Math.min(30, 6 * (500_000 / words) ** 0.25))),
    batch: Math.min(600, words / 10),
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
function fineTuning(words: number, novelty: number): ReturnType<typeof fromScratch> {
  const { epochs, batch, table } = fromScratch(words);
  const boldness = Math.min(1, 10 * novelty, (novelty * words) / 200);
  return {
    epochs: Math.ceil((epochs * (1 + boldness)) / 2),
    batch,
    rate: 0.0005 + 0.003 * boldness,
    decay: 0,
    table: { ...table, most: MOST_ROWS / 4, rate: 0.01, damping: 0.1, decay: 0 },
  };
}

/** An old tagger's output weights, with the columns moved to where their labels now are. */
function moveColumns(values: Float32Array, before: Head[], after: Head[]): Float32Array {
  const [from, to] = [before, after].map(columnsOf);
  const moved = new Float32Array((values.length / from) * to);
  for (let row = 0; row < values.length / from; row++) {
    for (const [head, { start, size }] of before.entries())
      moved.set(values.subarray(row * from + start, row * from + start + size), row * to + after[head].start);
  }
  return moved;
}

function targetsOf(words: Word[], heads: Head[]): Int32Array {
  const targets = new Int32Array(heads.length * words.length).fill(-1);
  for (const [row, { labels }] of words.entries())
    labels.forEach((label, head) => (targets[heads.length * row + head] = heads[head].labels.indexOf(label)));
  return targets;
}

/** Trains a window network over words, with a head for each level of their tags. */
export async function trainTagger(request: TaggerRequest, run: RunContext): Promise<Trained> {
  const [file, kernel, random] = [decodeModel(request.model), trainingKernel(), seededRandom(request.seed)];
  const vocabulary = new Vocabulary(file, kernel);
  const examples = sequencesOf(request.train, await loadModel(request.model), vocabulary);
  const tagged = examples.flat().filter(({ labels }) => labels.length);
  if (!tagged.length) throw noTagsError();

  const had = hasTagger(file.sections) ? taggerHeader(file.sections) : undefined;
  const novelty = noveltyOf(tagged, had?.combinations ?? []);
  const old = novelty < 0.5 ? had : undefined;
  const header = {
    width: 64,
    dilations: [1, 1],
    ...old,
    combinations: settleLabels(tagged, old?.combinations ?? []),
  };
  if (old) rehearse(examples.flat());
  const recipe = old ? fineTuning(tagged.length, novelty) : fromScratch(tagged.length);
  const { epochs = recipe.epochs, dev = [] } = request;
  const batches = planBatches(
    { examples },
    { ...recipe, epochs, weightOf: ({ length }) => length + 1 },
    random,
  );

  const cells = kernel.copy(Uint32Array.from(examples.flat().flatMap(({ keys }) => keys)));
  const source = { kernel, vocabulary, parent: old && file.sections, cells, random };
  const table = new TrainableTable(source, TAG_TABLE, header.width, recipe.table);
  const features = new WordFeatures(vocabulary, table.table, header.width);
  const heads = headsOf(header.combinations);
  const network = {
    ...header,
    outputs: columnsOf(heads),
    prefix: TAGS_PREFIX,
    inputDropout: 0.15,
    layerDropout: 0.15,
  };
  const shapes = windowShapes(network);
  const fileWith = (weights: Sections) =>
    encodeModel({ ...file, sections: { ...file.sections, ...headerSection(header), ...weights } });

  const learner: Learner = {
    steps: batches.length,
    epochs,
    theta: recipe.table.dropout,
    shapes,
    embeddings: new Embeddings(kernel, features, [table]),
    rateOf: () => recipe,
    initialWeights: () =>
      mapShapes(shapes, (shape, name) => {
        if (!old) return randomWeights(shape, random);
        const values = sectionOf(file.sections, name, Float32Array);
        return name.includes('output') ? moveColumns(values, headsOf(old.combinations), heads) : values;
      }),
    batch(step, random) {
      const words = batches[step].flatMap((sequence) => [...sequence, GAP]);
      features.find(words.map(({ keys }) => keys));
      const cells = features.cells.view.slice(0, words.length);
      const wanted = { targets: targetsOf(words, heads), sizes: heads.map(({ size }) => size) };
      return {
        count: words.filter(({ labels }) => labels.length).length,
        loss: (tensors) => headsLoss([windowScores(network, tensors, cells, random)], wanted),
      };
    },
  };
  const evaluate: Learner['evaluate'] = async (optimiser) => {
    const model = await loadModel(fileWith(await optimiser.sections()));
    const both = dev.map(({ text, gaps, attributes }) => ({
      gold: attributes,
      system: model.tag(text, gaps),
    }));
    const score = scoreTags(both)?.all ?? 0;
    return { score, shown: { devF1: score } };
  };
  // With no tagged dev there is nothing to choose by, though the segmenter's epoch may have been chosen.
  const fitted = await fit(request.keepBest && dev.length ? { ...learner, evaluate } : learner, request, run);
  return {
    bytes: fileWith(fitted.sections),
    backend: fitted.backend,
    epochs: fitted.epochs,
    theta: learner.theta,
  };
}
