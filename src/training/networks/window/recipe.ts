import { engineOf } from '../../../model/engine.ts';
import type { ModelFile } from '../../../model/file.ts';
import type { TableShape } from '../../../model/networks/window/table.ts';
import type { WindowShape } from '../../../model/networks/window/shape.ts';
import { type Example, sizeOf } from '../../core/examples.ts';
import type { TableRecipe } from '../../core/table.ts';
import type { Task } from '../../core/task.ts';
import { stepSizeFor } from './step-size.ts';
import { LINEAR_PATH, TABLES } from './table-shapes.ts';

/** Every setting of a run of the window network. */
export interface Recipe {
  shape: WindowShape;
  /** Labelled characters in a batch. */
  batch: number;
  epochs: number;
  /** Older examples in each epoch of a quick update. */
  rehearsal?: number;
  theta: number;
  inputDropout: number;
  layerDropout: number;
  /** The layers' peak learning rate, and their weight decay. */
  rate: number;
  decay: number;
  tables: (table: TableShape) => TableRecipe;
}

const FAST: WindowShape = { kind: 'window', width: 32, dilations: [1], tables: TABLES };
const ACCURATE: WindowShape = { kind: 'window', width: 64, dilations: [1, 1, 1], tables: TABLES };

/** Goes from `small` at 10,000 labelled characters to `large` at 350,000, evenly on a log scale. */
function bySize(size: number, small: number, large: number): number {
  const place = Math.log(size / 10_000) / Math.log(35);
  return small + (large - small) * Math.max(0, Math.min(1, place));
}

/** The less data, the more noise and decay it takes to keep the network from learning it by heart. */
function fast(size: number): Recipe {
  const embeddings = ({ source, pattern }: TableShape): TableRecipe => ({
    least: pattern.length > 1 ? 2 : 1,
    dropout: pattern.length > 1 ? 0.15 : 0,
    rate: 0.02,
    damping: 0.001,
    // What a dictionary says holds for unseen text too, while rows for characters mostly memorise.
    decay: bySize(size, 2, 0.3) * (source === 'dictionary' ? 0.08 : pattern.includes('c') ? 2.5 : 1),
    negligible: 0.01,
  });
  return {
    shape: FAST,
    epochs: Math.round(Math.max(4, Math.min(60, 6 * (350_000 / size) ** 0.5))),
    batch: Math.min(900, size / 10),
    theta: Math.round(100 * bySize(size, 0.3, 0.1)) / 100,
    inputDropout: bySize(size, 0.3, 0.1),
    layerDropout: 0,
    rate: 0.01,
    decay: bySize(size, 1, 0.1),
    tables: (table) => (table.target === 'input' ? embeddings(table) : LINEAR_PATH),
  };
}

/** Width and depth pay only with more noise, more epochs and a weaker linear path. */
const accurate = (base: Recipe): Recipe => ({
  ...base,
  shape: ACCURATE,
  epochs: 2 * base.epochs,
  theta: Math.round(100 * base.theta + 10) / 100,
  inputDropout: base.inputDropout + 0.2,
  layerDropout: 0.2,
  rate: 0.005,
  tables: (table) => ({
    ...base.tables(table),
    ...(table.target === 'scores' && { rate: 0.015, dropout: 0.2 }),
    ...(table.source !== 'grams' && { dropout: 0.1 }),
  }),
});

/** 1 for whole sentences, and about 0.5 for answers about single words. */
const densityOf = (examples: Example[]): number =>
  Math.sqrt(sizeOf(examples) / examples.reduce((sum, { cells }) => sum + cells.length, 0)) || 1;

/**
 * With little gold a new network would lean on the dictionary alone, unless that is hidden now and then. Answers about
 * single words are mostly exceptions, which it should not list by heart. They need fewer passes, and less masking, since
 * that takes the very characters asked.
 */
function fromScratch(base: Recipe, examples: Example[]): Recipe {
  const size = sizeOf(examples);
  const density = densityOf(examples);
  return {
    ...base,
    epochs: Math.round(base.epochs * density),
    theta: Math.round(100 * base.theta * density) / 100,
    tables: (table) => {
      const recipe = base.tables(table);
      if (table.source === 'grams') return recipe;
      const hidden = table.source === 'dictionary' ? bySize(size, 0.2, 0) : 0;
      return { ...recipe, dropout: Math.max(recipe.dropout, hidden, 0.4 * (1 - density)) };
    },
  };
}

/**
 * No decay, so that what the parent knew stays. Rows for bigrams bear on few texts and always learn freely. Those for
 * the dictionary's classes learn fastest, since they carry a convention over to words that the gold lacks.
 */
function fineTuning(scratch: Recipe, parent: ModelFile, step: number): Recipe {
  // A model that has much to unlearn needs more steps, and more noise to keep it from learning the gold by heart.
  const isFar = step > 2;
  const rateOf = ({ source, pattern, target }: TableShape) =>
    (target === 'scores' ? 0.008 : source === 'dictionary' ? 0.0075 : 0.003) *
    (pattern === 'cc' ? Math.max(1, step) : step);
  return {
    ...scratch,
    shape: parent.network as WindowShape,
    epochs: Math.ceil(scratch.epochs / 3),
    batch: isFar ? Math.min(scratch.batch, 400) : scratch.batch,
    theta: isFar ? 0.1 : 0.05,
    inputDropout: 0.1,
    rate: 0.001 * step,
    decay: 0,
    tables: (table) => {
      const usual = scratch.tables(table);
      // Rows for a first dictionary have nothing to forget.
      if (table.source === 'dictionary' && !parent.info.dictionaryWords) return usual;
      const dropout = isFar && table.source === 'dictionary' ? 0.15 : usual.dropout;
      return { ...usual, rate: rateOf(table), dropout, damping: 0.1, decay: 0 };
    },
  };
}

/** An answer about a word is mostly a fact about that word, so each of its bigrams gets a row that learns fast. */
const onWordAnswers = (tuning: Recipe): Recipe => ({
  ...tuning,
  tables: (table) => {
    const usual = tuning.tables(table);
    return table.pattern === 'cc' ? { ...usual, least: 1, rate: 3.5 * usual.rate } : usual;
  },
});

/** Older examples in each epoch of a quick update, and the labelled characters that it has time for in all. */
const QUICK = { rehearsal: 200, characters: 30_000 };

/**
 * A few passes, in which the linear path's bigrams take the corrections to heart and older data holds the rest.
 * While there is little gold, the same time buys more passes in smaller batches.
 */
function quickUpdate(tuning: Recipe, { examples, older }: Task): Recipe {
  const size = sizeOf(examples) + sizeOf(older) * Math.min(1, QUICK.rehearsal / (older.length || 1));
  return {
    ...tuning,
    epochs: Math.round(Math.max(6, Math.min(20, QUICK.characters / size))),
    batch: Math.min(600, size / 10),
    rehearsal: QUICK.rehearsal,
    tables: (table) => {
      const isLocal = table.target === 'scores' && table.pattern === 'cc';
      return { ...tuning.tables(table), ...(isLocal && { rate: 0.08, damping: 0.3 }) };
    },
  };
}

/** An update goes by the latest answers, since the parent has learnt the rest. */
function stepFrom(parent: ModelFile, { train, changed, loaded }: Task): number {
  const engine = loaded ?? engineOf(parent);
  const news = changed?.flatMap((index) => train[index] ?? []) ?? train;
  return stepSizeFor(news, (text) => engine.analyse(text), changed ? news.length / (train.length || 1) : 1);
}

export function recipeFor(task: Task): Recipe {
  const { parent, examples, changed } = task;
  let recipe = fast(sizeOf(examples));
  if ((parent?.info ?? task).preset === 'accurate') recipe = accurate(recipe);
  recipe = parent ? fineTuning(recipe, parent, stepFrom(parent, task)) : fromScratch(recipe, examples);
  if (changed) return quickUpdate(recipe, task);
  return parent && densityOf(examples) < 0.7 ? onWordAnswers(recipe) : recipe;
}
