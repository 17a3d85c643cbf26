import type { Sections } from '../../model/file.ts';
import { LstmEmitter } from '../../model/lstm/emitter.ts';
import type { LstmShape } from '../../model/lstm/shape.ts';
import type { Emitter } from '../../model/types.ts';
import { REACH } from '../../model/window/table.ts';
import type { Random } from '../../text/random.ts';
import { lossOf } from '../batch-loss.ts';
import { seedNoise } from '../kernel.ts';
import type { Job } from '../loop.ts';
import { batchOf, type Piece } from '../pieces.ts';
import { extractMasked, sumsFor } from '../window/extract.ts';
import type { LearningSums } from '../window/sums.ts';
import type { LstmRecipe } from './recipe.ts';
import { type Start, Tagger } from './tagger.ts';

/** Enough that a table's rows do not reach from one sentence into the next. */
export const SEPARATORS = REACH;

/** The `lstm` preset in training: the BiLSTM, and its tables if it has any. */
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
    const { tables = [], embedding } = (this.shape = start.shape);
    this.tagger = new Tagger(start, recipe, random);
    seedNoise(job.kernel, random);
    this.sums = sumsFor(job, { tables, width: embedding }, recipe, random);
  }

  /** Takes a step at `pace` times the peak rates. Returns the loss for each labelled character. */
  async learn(pieces: Piece[], pace: number): Promise<number> {
    const batch = batchOf(pieces, SEPARATORS);
    const cells = extractMasked(this.sums.features, batch, this.recipe.theta, this.random);
    const descend = this.tagger.learn.bind(this.tagger, cells, lossOf(batch), pace);
    const loss = this.shape.tables
      ? await this.sums.learn(cells.length, pace, descend)
      : (await descend()).loss;
    return loss / batch.labelled;
  }

  async emitter(): Promise<Emitter> {
    return new LstmEmitter(this.shape, await this.tagger.sections(), this.sums.features);
  }

  /** The network's part of a model file. */
  async sections(): Promise<Sections> {
    return { ...(await this.tagger.sections()), ...this.sums.sections() };
  }

  dispose(): void {
    this.tagger.dispose();
  }
}
