import type { TableShape } from '../model/features.ts';
import type { WindowShape } from '../model/window.ts';
import type { Job } from './loop.ts';
import { freshPieces } from './schedule.ts';
import type { TableRecipe } from './tables.ts';

/** Every setting of a run of the window network. */
export interface Recipe {
  shape: WindowShape;
  epochs: number;
  /** Labelled characters in a batch. */
  batch: number;
  /** Pieces of older data in each epoch of a quick update. */
  rehearsal: number;
  theta: number;
  inputDropout: number;
  layerDropout: number;
  /** The dense weights' peak learning rate and weight decay. */
  rate: number;
  decay: number;
  tables: (table: TableShape) => TableRecipe;
}

const INPUT = { target: 'input', first: 0, span: 1 } as const;

const words = (source: 'dictionary' | 'known'): TableShape => ({
  name: `${source}-words`,
  source,
  pattern: '',
  ...INPUT,
});

const embedding = (pattern: string): TableShape => ({
  name: `embed-${pattern}`,
  source: 'grams',
  pattern,
  ...INPUT,
});

/** An n-gram votes on the tag of each character whose window, two characters either way, holds it. */
const linear = (pattern: string): TableShape => ({
  name: `linear-${pattern}`,
  source: 'grams',
  pattern,
  target: 'scores',
  first: pattern.length - 3,
  span: 6 - pattern.length,
});

const TABLES = [
  ...['c', 't', 'cc'].map(embedding),
  words('known'),
  words('dictionary'),
  ...['c', 'cc', 'ttt', 'tct'].map(linear),
];

const FAST: WindowShape = { kind: 'window', width: 32, dilations: [1], tables: TABLES };
const ACCURATE: WindowShape = { kind: 'window', width: 64, dilations: [1, 1, 2, 1], tables: TABLES };

/** Goes from `small` at 10,000 labelled characters to `large` at 350,000, evenly on a log scale. */
function bySize(size: number, small: number, large: number): number {
  const place = Math.log(size / 10_000) / Math.log(35);
  return small + (large - small) * Math.max(0, Math.min(1, place));
}

function fromScratch(size: number, accurate: boolean): Recipe {
  return {
    shape: accurate ? ACCURATE : FAST,
    epochs: Math.round(Math.max(4, Math.min(60, 6 * (350_000 / size) ** 0.5)) * (accurate ? 2 : 1)),
    batch: Math.min(900, size / 10),
    rehearsal: 0,
    theta: Math.round(100 * bySize(size, 0.3, 0.1)) / 100,
    inputDropout: bySize(size, 0.3, 0.1),
    layerDropout: 0,
    rate: 0.01,
    decay: bySize(size, 1, 0.1),
    tables: ({ source, target, pattern }) =>
      target === 'input'
        ? {
            least: pattern.length > 1 ? 2 : 1,
            dropout: pattern.length > 1 ? 0.15 : 0,
            rate: 0.02,
            damping: 0.001,
            decay: bySize(size, 2, 0.3) * (source === 'dictionary' ? 0.08 : pattern.includes('c') ? 2.5 : 1),
            negligible: 0.01,
          }
        : { least: 1, dropout: 0, rate: 0.035, damping: 0.1, decay: 0, negligible: 0.02 },
  };
}

/** Small steps and no decay, so that what the parent knew stays. */
function fineTuning(scratch: Recipe, shape: WindowShape): Recipe {
  return {
    ...scratch,
    shape,
    epochs: Math.ceil(scratch.epochs / 3),
    theta: 0.1,
    inputDropout: 0.1,
    rate: 0.001,
    decay: 0,
    tables: (table) => ({
      ...scratch.tables(table),
      rate: table.target === 'input' ? 0.003 : 0.02,
      decay: 0,
    }),
  };
}

export function recipeFor(job: Job): Recipe {
  const { request, parent } = job;
  const size = freshPieces(job).reduce((sum, { labelled }) => sum + labelled, 0);
  let recipe = fromScratch(size, request.preset === 'accurate');
  if (parent) recipe = fineTuning(recipe, parent.network as WindowShape);
  if (request.fresh) recipe = { ...recipe, epochs: 6, batch: 600, rehearsal: 200 };
  return { ...recipe, theta: request.theta ?? recipe.theta, epochs: request.epochs ?? recipe.epochs };
}
