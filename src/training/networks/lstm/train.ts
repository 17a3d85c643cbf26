import type { ModelFile } from '../../../model/file.ts';
import type { LstmShape } from '../../../model/networks/lstm/shape.ts';
import { type Random, seededRandom } from '../../../text/random.ts';
import { loadStockGradients } from '../../backends/index.ts';
import { fit, type Fitted, type Job, noteUnusedDictionary } from '../../core/loop.ts';
import { freshPieces, paceAt, planBatches } from '../../core/batcher.ts';
import { stopEarly } from './early-stopping.ts';
import { decodeLanguageModel } from './files.ts';
import { LstmLearner, SEPARATORS } from './learner.ts';
import { type LstmRecipe, lstmRecipe, LSTM_TABLES } from './recipe.ts';
import type { Start } from './tagger.ts';
import { fromLanguageModel, fromParent, fromScratch } from './transfer.ts';
import { readsWords } from './types.ts';

function startOf(job: Job, random: Random): Start {
  const { request, parent } = job;
  const texts = freshPieces(job).map(({ cells }) => cells);
  if (parent) return fromParent(parent, texts, random);
  const start = request.languageModel
    ? fromLanguageModel(decodeLanguageModel(request.languageModel), request, texts, random)
    : fromScratch(request, texts, random);
  return readsWords(request) ? { ...start, shape: { ...start.shape, tables: LSTM_TABLES } } : start;
}

/** The width of the widest LSTM layer that a request names or builds on, or 0. */
export function widestLayer({ width = 0, languageModel }: Job['request'], parent?: ModelFile): number {
  if (parent?.info.preset === 'lstm')
    return Math.max(...(parent.network as LstmShape).layers.map((layer) => layer.width));
  return Math.max(width, languageModel ? decodeLanguageModel(languageModel).network.width : 0);
}

async function runToEnd(learner: LstmLearner, job: Job, recipe: LstmRecipe, random: Random) {
  const { epochs, theta } = recipe;
  const batches = planBatches(job, recipe, SEPARATORS, random);
  const step = (index: number) => learner.learn(batches[index], paceAt(index, batches.length));
  await fit({ steps: batches.length, epochs, theta, step, emitter: () => learner.emitter() }, job);
  return { sections: await learner.sections(), epochs };
}

/** Trains the network of the `lstm` preset. */
export async function trainLstm(job: Job): Promise<Fitted> {
  await loadStockGradients();
  const recipe = lstmRecipe(job);
  const random = seededRandom(job.request.seed);
  const learner = new LstmLearner(job, startOf(job, random), recipe, random);
  if (!learner.shape.tables) noteUnusedDictionary(job);
  try {
    const { sections, epochs } = await (recipe.stopsEarly ? stopEarly : runToEnd)(
      learner,
      job,
      recipe,
      random,
    );
    return { network: learner.shape, sections, theta: recipe.theta, epochs };
  } finally {
    learner.dispose();
  }
}
