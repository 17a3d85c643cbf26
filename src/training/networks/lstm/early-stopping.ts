import * as tf from '@tensorflow/tfjs-core';
import { Decoder } from '../../../model/decoder.ts';
import type { Emitter } from '../../../model/types.ts';
import type { Random } from '../../../text/random.ts';
import { lossOf } from '../../core/batch-loss.ts';
import { f1Of, type Fitted, type Job } from '../../core/loop.ts';
import { type Batch, batchOf, piecesOf } from '../../core/examples.ts';
import { endsPart, intoBatches, planEpochs } from '../../core/batcher.ts';
import { type LstmLearner, SEPARATORS } from './learner.ts';
import type { LstmRecipe } from './recipe.ts';

/** The paper halves the rate after so many epochs without a lower dev loss, and stops once it is no more than this. */
const PATIENCE = 3;
const LAST_RATE = 0.0001;
const POINTS_IN_EPOCH = 4;

/** Tells, from each epoch's dev loss, the share of the learning rate for the next; 0 once training is to stop. */
export function plateauRule(rate: number): (devLoss: number) => number {
  let [pace, lowest, waited] = [1, Infinity, 0];
  return (loss) => {
    if (loss < lowest) [lowest, waited] = [loss, 0];
    else if (++waited === PATIENCE) [pace, waited] = [pace / 2, 0];
    return rate * pace > LAST_RATE ? pace : 0;
  };
}

async function lossOn(emitter: Emitter, batch: Batch): Promise<number> {
  const scores = new Float32Array(4 * batch.cells.length);
  emitter.score(batch.cells, scores);
  const loss = tf.tidy(() => lossOf(batch)(tf.tensor2d(scores, [batch.cells.length, 4])));
  const [sum] = await loss.data();
  loss.dispose();
  return sum;
}

/** Trains by the paper's rule, and gives the epoch with the best dev F1. */
export async function stopEarly(
  learner: LstmLearner,
  job: Job,
  recipe: LstmRecipe,
  random: Random,
): Promise<Pick<Fitted, 'sections' | 'epochs'>> {
  const { request, backend, report } = job;
  report({ type: 'start', pid: process.pid, backend, epochs: recipe.epochs, theta: recipe.theta });
  const dev = intoBatches(piecesOf(request.dev), Infinity, SEPARATORS).map((pieces) =>
    batchOf(pieces, SEPARATORS),
  );
  const nextPace = plateauRule(recipe.rates.body);
  let best = { f1: -1, sections: {}, epochs: 0 };
  let [epoch, pace] = [0, 1];
  for (const pieces of planEpochs(job, recipe, random)) {
    const batches = intoBatches(pieces, recipe.batch, SEPARATORS);
    let [sum, count] = [0, 0];
    for (const [i, batch] of batches.entries()) {
      if (i && endsPart(i - 1, batches.length, POINTS_IN_EPOCH)) {
        report({ type: 'point', epoch: epoch + i / batches.length, loss: sum / count });
        sum = count = 0;
      }
      // Adam's first steps are its largest, and would undo the pretraining.
      sum += await learner.learn(batch, epoch ? pace : Math.min(1, (3 * (i + 1)) / batches.length));
      count++;
      // Lets messages leave, and a disconnect arrive.
      await new Promise(setImmediate);
    }
    const emitter = await learner.emitter();
    const f1 = f1Of(new Decoder(emitter), request.dev) ?? 0;
    report({ type: 'point', epoch: ++epoch, loss: sum / count, devF1: f1 });
    if (f1 > best.f1) best = { f1, sections: await learner.sections(), epochs: epoch };
    let devLoss = 0;
    for (const batch of dev) devLoss += await lossOn(emitter, batch);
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
