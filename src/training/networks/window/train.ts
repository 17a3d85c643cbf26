import { sectionOf } from '../../../model/file.ts';
import type { Emitter } from '../../../model/types.ts';
import { WindowEmitter } from '../../../model/networks/window/emitter.ts';
import { denseNames, separatorsOf } from '../../../model/networks/window/shape.ts';
import type { Features } from '../../../model/networks/window/features.ts';
import { type Random, seededRandom } from '../../../text/random.ts';
import { lossOf } from '../../core/batch-loss.ts';
import { seedNoise } from '../../kernel.ts';
import { fit, type Fitted, type Job, type Learner } from '../../core/loop.ts';
import { batchOf, type Piece } from '../../core/examples.ts';
import { paceAt, planBatches } from '../../core/batcher.ts';
import { initialWeights } from '../../core/adam.ts';
import { WindowDescent } from './descent.ts';
import { extractMasked, sumsFor } from './extract.ts';
import { denseShapes } from './network.ts';
import { type Recipe, recipeFor } from './recipe.ts';

class WindowLearner implements Learner {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  readonly network: WindowDescent;
  private readonly random: Random;
  private readonly batches: Piece[][];
  private readonly features: Features;

  constructor(
    job: Job,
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

    const sums = sumsFor(job, shape, recipe, random);
    this.features = sums.features;
    const dense = parent
      ? denseNames(shape).map((name) => sectionOf(parent.sections, name, Float32Array))
      : denseShapes(shape).map((size) => initialWeights(size, random));
    this.network = new WindowDescent(sums, shape, dense, recipe);
  }

  async step(index: number): Promise<number> {
    const batch = batchOf(this.batches[index], separatorsOf(this.recipe.shape));
    extractMasked(this.features, batch, this.theta, this.random);
    const loss = await this.network.step(batch.cells.length, paceAt(index, this.steps), lossOf(batch));
    return loss / batch.labelled;
  }

  async emitter(): Promise<Emitter> {
    return new WindowEmitter(this.recipe.shape, this.features, await this.network.weights.sections());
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
