import { TYPE_BITS, UNSEEN } from '../../model/cells.ts';
import { sectionOf } from '../../model/file.ts';
import type { Emitter } from '../../model/types.ts';
import { denseNames, separatorsOf, WindowEmitter } from '../../model/window/emitter.ts';
import { Features } from '../../model/window/features.ts';
import { REACH } from '../../model/window/table.ts';
import { type Random, seededRandom } from '../../text/random.ts';
import { lossOf } from '../batch-loss.ts';
import { seedNoise } from '../kernel.ts';
import { tally } from '../known.ts';
import { fit, type Fitted, type Job, type Learner } from '../loop.ts';
import { type Batch, batchOf, type Piece } from '../pieces.ts';
import { freshPieces, paceAt, planBatches } from '../schedule.ts';
import { initialWeights } from '../weights.ts';
import { WindowDescent } from './descent.ts';
import { denseShapes } from './network.ts';
import { type Recipe, recipeFor } from './recipe.ts';
import { LearningTable } from './tables.ts';

class WindowLearner implements Learner {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  readonly network: WindowDescent;
  private readonly random: Random;
  private readonly batches: Piece[][];
  private readonly features: Features;

  constructor(
    private readonly job: Job,
    private readonly recipe: Recipe,
  ) {
    const { kernel, parent, request } = job;
    const { shape } = recipe;
    const random = (this.random = seededRandom(request.seed));
    seedNoise(kernel, random);
    this.batches = planBatches(job, recipe, separatorsOf(shape), random);
    this.steps = this.batches.length;
    this.epochs = recipe.epochs;
    this.theta = recipe.theta;

    const text = kernel.copy(batchOf(freshPieces(job), REACH).cells);
    const tables = shape.tables.map(
      (table) => new LearningTable(job, table, shape.width, recipe.tables(table), text, random),
    );
    this.features = new Features(
      job.vocabulary,
      tables.map(({ table }) => table),
      shape.width,
    );
    const dense = parent
      ? denseNames(shape).map((name) => sectionOf(parent.sections, name, Float32Array))
      : denseShapes(shape).map((size) => initialWeights(size, random));
    this.network = new WindowDescent(kernel, this.features, tables, shape, dense, recipe);
  }

  async step(index: number): Promise<number> {
    const batch = batchOf(this.batches[index], separatorsOf(this.recipe.shape));
    this.extract(batch);
    const loss = await this.network.step(batch.cells.length, paceAt(index, this.steps), lossOf(batch));
    return loss / batch.labelled;
  }

  async emitter(): Promise<Emitter> {
    return new WindowEmitter(this.recipe.shape, this.features, await this.network.denseSections());
  }

  private extract(batch: Batch): void {
    const { features, random, theta } = this;
    features.findWords(batch.cells, (count) => this.classifyKnown(batch, count));
    // UNK scaling: a masked character keeps only its type, and takes its n-grams with it.
    const cells = features.cells.view;
    for (let i = 0; i < batch.cells.length; i++) {
      if (cells[i] && random() < theta) cells[i] = (cells[i] & TYPE_BITS) | UNSEEN;
    }
    features.findGrams();
  }

  /** A sentence's own words must not count as known, or the network would learn to trust them blindly. */
  private classifyKnown({ pieces, starts }: Batch, count: number): void {
    const counts = this.job.vocabulary.counts.view;
    const matches = this.job.vocabulary.known.matches.view;
    let to = 0;
    pieces.forEach((piece, i) => {
      const from = to;
      while (to < count && matches[3 * to] < starts[i] + piece.cells.length) to++;
      if (piece.silver) return this.features.classifyKnown(from, to);
      // Classifying overwrites the words' numbers.
      const own = matches.slice(3 * from, 3 * to);
      tally(counts, own, piece, starts[i], -1);
      this.features.classifyKnown(from, to);
      tally(counts, own, piece, starts[i], 1);
    });
  }
}

/** A small model that owes nothing to other data is retrained within a second, and gains more than from an update. */
const isQuickToRedo = ({ request, inherits, pieces }: Job): boolean =>
  request.fresh !== undefined &&
  request.preset === 'fast' &&
  !inherits &&
  pieces.length > 0 &&
  pieces.reduce((sum, { cells }) => sum + cells.length, 0) < 20_000;

/** Trains the network of `fast` or `accurate`. */
export async function trainWindow(given: Job): Promise<Fitted> {
  const job = isQuickToRedo(given)
    ? { ...given, parent: undefined, request: { ...given.request, fresh: undefined } }
    : given;
  const kept = job.parent?.info.preset;
  if (kept && kept !== job.request.preset) {
    const en = `Fine-tuning keeps the starting model's network, so this model is ${kept} too. Train from scratch to change it.`;
    const ja = `追加学習では元のモデルのネットワークを引き継ぐため、このモデルも ${kept} になります。変えるにはゼロから学習してください。`;
    job.report({ type: 'note', text: { en, ja } });
  }
  const recipe = recipeFor(job);
  const learner = new WindowLearner(job, recipe);
  await fit(learner, job);
  return {
    network: recipe.shape,
    sections: await learner.network.save(),
    theta: recipe.theta,
    epochs: recipe.epochs,
  };
}
