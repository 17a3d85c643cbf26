import type { LstmShape } from '../../../model/networks/lstm/shape.ts';
import type { Job } from '../../core/loop.ts';
import { sizeOf } from '../../core/examples.ts';
import { freshPieces, type Plan } from '../../core/batcher.ts';
import type { Recipe } from '../window/recipe.ts';
import { LINEAR_PATH, TABLES, toLinear } from '../window/table-shapes.ts';
import type { Regimen } from './tagger.ts';

/** Every setting of a run of the `lstm` preset. */
export interface LstmRecipe extends Regimen, Plan, Pick<Recipe, 'theta' | 'tables'> {
  /** Follows the dev loss as the paper does, for `epochs` at most. Otherwise the rates fall evenly over the epochs. */
  stopsEarly: boolean;
  /** Labelled characters in a batch. */
  batch: number;
}

/** The window network's linear path, with its words moved there too. */
export const LSTM_TABLES = TABLES.filter(
  ({ target, source }) => target === 'scores' || source !== 'grams',
).map(toLinear);

const MOST_EPOCHS = 60;
/** The loss on fewer dev sentences is too unsteady to steer by. */
const LEAST_DEV = 100;

export function lstmRecipe(job: Job): LstmRecipe {
  const { request, parent } = job;
  const size = sizeOf(freshPieces(job));
  const stopsEarly = !parent && request.epochs === undefined && request.dev.length >= LEAST_DEV;
  const epochs = Math.round(Math.max(4, Math.min(40, 8 * (350_000 / size) ** 0.4)));
  let recipe: LstmRecipe = {
    epochs: stopsEarly ? MOST_EPOCHS : epochs,
    stopsEarly,
    batch: Math.min(900, size / 20),
    rehearsal: 0,
    theta: 0.1,
    dropout: { embeddings: 0.1, states: 0.3 },
    rates: { body: 0.005, output: 0.01 },
    decay: 0.05,
    tables: () => ({ ...LINEAR_PATH, rate: parent ? 0.01 : 0.02 }),
  };
  if (parent) {
    // Small steps and no decay, so that what the parent knew stays. A wider layer moves further with each.
    const rate = 0.128 / (parent.network as LstmShape).layers.at(-1)!.width;
    recipe = { ...recipe, epochs: Math.ceil(epochs / 4), rates: { body: rate, output: rate }, decay: 0 };
  }
  if (request.fresh) recipe = { ...recipe, epochs: Math.ceil(epochs / 2), batch: 600, rehearsal: 32 };
  return { ...recipe, theta: request.theta ?? recipe.theta, epochs: request.epochs ?? recipe.epochs };
}
