import * as tf from '@tensorflow/tfjs-core';
import type { Sections } from '../../../model/file.ts';
import { LstmEmitter } from '../../../model/networks/lstm/emitter.ts';
import type { LstmShape } from '../../../model/networks/lstm/shape.ts';
import type { Emitter } from '../../../model/types.ts';
import { withLinearPath } from '../../../model/networks/window/emitter.ts';
import { REACH } from '../../../model/networks/window/table.ts';
import type { Random } from '../../../text/random.ts';
import { lossOf, type TagLoss } from '../../core/batch-loss.ts';
import { seedNoise } from '../../kernel.ts';
import type { Job } from '../../core/loop.ts';
import { batchOf, type Piece } from '../../core/examples.ts';
import { extractMasked, sumsFor } from '../window/extract.ts';
import type { LearningSums } from '../window/sums.ts';
import type { LstmRecipe } from './recipe.ts';
import { type Start, Tagger } from './tagger.ts';

/** Enough that a table's rows do not reach from one sentence into the next. */
export const SEPARATORS = REACH;

/**
 * The linear path learns the gold sooner than the BiLSTM, which would then have nothing left to learn. So the BiLSTM
 * must also be right alone, with its scores doubled to stand for the half that is missing.
 */
const withAndWithout =
  (loss: TagLoss, linear: tf.Tensor2D): TagLoss =>
  (scores) =>
    tf.add(loss(tf.add(scores, linear)), loss(tf.mul(scores, 2)));

/** The `lstm` preset in training: the BiLSTM, and its linear path if it has one. */
export class LstmLearner {
  readonly shape: LstmShape;
  private readonly tagger: Tagger;
  private readonly sums: LearningSums;

  constructor(
    job: Job,
    start: Start,
    private readonly recipe: LstmRecipe,
    private readonly random: Random,
  ) {
    const { tables = [] } = (this.shape = start.shape);
    this.tagger = new Tagger(start, recipe, random);
    seedNoise(job.kernel, random);
    this.sums = sumsFor(job, { tables, width: 0 }, { ...recipe, inputDropout: 0 }, random);
  }

  /** Takes a step at `pace` times the peak rates. Returns the loss for each labelled character. */
  async learn(pieces: Piece[], pace: number): Promise<number> {
    const batch = batchOf(pieces, SEPARATORS);
    const cells = extractMasked(this.sums.features, batch, this.recipe.theta, this.random);
    const loss = await this.sums.learn(cells.length, pace, ({ scores }) =>
      scores
        ? this.tagger.learn(cells, withAndWithout(lossOf(batch), scores), pace, [scores])
        : this.tagger.learn(cells, lossOf(batch), pace),
    );
    return loss / batch.labelled;
  }

  async emitter(): Promise<Emitter> {
    return withLinearPath(new LstmEmitter(this.shape, await this.tagger.sections()), this.sums.features);
  }

  /** The network's part of a model file. */
  async sections(): Promise<Sections> {
    return { ...(await this.tagger.sections()), ...this.sums.sections() };
  }

  dispose(): void {
    this.tagger.dispose();
  }
}
