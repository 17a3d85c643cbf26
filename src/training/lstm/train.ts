import { Decoder } from '../../model/decoder.ts';
import type { ModelFile, Sections } from '../../model/file.ts';
import { BLOCK } from '../../model/lexicon.ts';
import type { LstmShape } from '../../model/lstm/emitter.ts';
import { type Random, seededRandom } from '../../text/random.ts';
import { loadStockGradients } from '../backends/index.ts';
import { lossOf } from '../batch-loss.ts';
import { f1Of, fit, type Fitted, type Job, noteUnusedDictionary } from '../loop.ts';
import { batchOf, type Piece, piecesOf } from '../pieces.ts';
import { freshPieces, intoBatches, paceAt, planBatches, planEpochs } from '../schedule.ts';
import { decodeLanguageModel } from './files.ts';
import { type LstmRecipe, lstmRecipe } from './recipe.ts';
import { type Start, Tagger } from './tagger.ts';
import { fromLanguageModel, fromParent, fromScratch } from './transfer.ts';

/** The paper halves the rate after so many epochs without a lower dev loss, and stops once it is no more than this. */
const PATIENCE = 3;
const LAST_RATE = 0.0001;
const POINTS_IN_EPOCH = 4;

async function learn(tagger: Tagger, pieces: Piece[], pace: number): Promise<number> {
  const batch = batchOf(pieces, 1);
  return (await tagger.learn(batch.cells, lossOf(batch), pace)) / batch.labelled;
}

function startOf(job: Job, random: Random): Start {
  const { request, parent } = job;
  const texts = freshPieces(job).map(({ cells }) => cells);
  if (parent) return fromParent(parent, texts, random);
  if (!request.languageModel) return fromScratch(request, texts, random);
  return fromLanguageModel(decodeLanguageModel(request.languageModel), request, texts, random);
}

/** The width of the widest LSTM layer that a request names or builds on, or 0. */
export function widestLayer({ width = 0, languageModel }: Job['request'], parent?: ModelFile): number {
  if (parent?.network.kind === 'lstm')
    return Math.max(...(parent.network as LstmShape).layers.map((layer) => layer.width));
  return Math.max(width, languageModel ? decodeLanguageModel(languageModel).network.width : 0);
}

/** Tells, from each epoch's dev loss, the share of the learning rate for the next; 0 once training is to stop. */
export function plateauRule(rate: number): (devLoss: number) => number {
  let [pace, lowest, waited] = [1, Infinity, 0];
  return (loss) => {
    if (loss < lowest) [lowest, waited] = [loss, 0];
    else if (++waited === PATIENCE) [pace, waited] = [pace / 2, 0];
    return rate * pace > LAST_RATE ? pace : 0;
  };
}

type Outcome = { sections: Sections; epochs: number };

/** Gives the epoch with the best dev F1. */
async function stopEarly(tagger: Tagger, job: Job, recipe: LstmRecipe, random: Random): Promise<Outcome> {
  const { request, backend, report } = job;
  report({ type: 'start', pid: process.pid, backend, epochs: recipe.epochs, theta: recipe.theta });
  const dev = intoBatches(piecesOf(request.dev), BLOCK, 1).map((pieces) => batchOf(pieces, 1));
  const nextPace = plateauRule(recipe.rates.body);
  let best = { f1: -1, sections: {}, epochs: 0 };
  let [epoch, pace] = [0, 1];
  for (const pieces of planEpochs(job, recipe, random)) {
    const batches = intoBatches(pieces, recipe.batch, 1);
    let [sum, count] = [0, 0];
    for (const [i, batch] of batches.entries()) {
      if (count >= batches.length / POINTS_IN_EPOCH) {
        report({ type: 'point', epoch: epoch + i / batches.length, loss: sum / count });
        sum = count = 0;
      }
      // Adam's first steps are its largest, and would undo the pretraining.
      sum += await learn(tagger, batch, epoch ? pace : Math.min(1, (3 * (i + 1)) / batches.length));
      count++;
      // Lets messages leave, and a disconnect arrive.
      await new Promise(setImmediate);
    }
    const f1 = f1Of(new Decoder(await tagger.emitter()), request.dev) ?? 0;
    report({ type: 'point', epoch: ++epoch, loss: sum / count, devF1: f1 });
    if (f1 > best.f1) best = { f1, sections: await tagger.sections(), epochs: epoch };
    let devLoss = 0;
    for (const batch of dev) devLoss += await tagger.measure(batch.cells, lossOf(batch));
    if (!(pace = nextPace(devLoss))) break;
  }
  report({
    type: 'note',
    text: {
      en: `Training stopped after ${epoch} epochs, and kept epoch ${best.epochs}, the best on dev.`,
      ja: `${epoch} エポックで学習を打ち切り、dev で最も良かった ${best.epochs} エポック目を採用しました。`,
    },
  });
  return best;
}

async function runToEnd(tagger: Tagger, job: Job, recipe: LstmRecipe, random: Random): Promise<Outcome> {
  const { epochs, theta } = recipe;
  const batches = planBatches(job, recipe, 1, random);
  const step = (index: number) => learn(tagger, batches[index], paceAt(index, batches.length));
  await fit({ steps: batches.length, epochs, theta, step, emitter: () => tagger.emitter() }, job);
  return { sections: await tagger.sections(), epochs };
}

/** Trains the network of the `lstm` preset. */
export async function trainLstm(job: Job, recipe = lstmRecipe(job)): Promise<Fitted> {
  noteUnusedDictionary(job);
  await loadStockGradients();
  const random = seededRandom(job.request.seed);
  const tagger = new Tagger(startOf(job, random), recipe, random);
  try {
    const { sections, epochs } = await (recipe.stopsEarly ? stopEarly : runToEnd)(
      tagger,
      job,
      recipe,
      random,
    );
    return { network: tagger.shape, sections, theta: recipe.theta, epochs };
  } finally {
    tagger.dispose();
  }
}
