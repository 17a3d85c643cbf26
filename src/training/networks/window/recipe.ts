import { engineOf } from '../../../model/engine.ts';
import type { ModelFile } from '../../../model/file.ts';
import type { TableShape } from '../../../model/networks/window/table.ts';
import type { WindowShape } from '../../../model/networks/window/shape.ts';
import { UNKNOWN } from '../../../text/gaps.ts';
import { sampleOf, sizeOf } from '../../core/examples.ts';
import type { TableRecipe } from '../../core/table.ts';
import type { Task } from '../../core/task.ts';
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

/**
 * No decay, so that what the parent knew stays. Rows for n-grams bear on few texts and learn freely. Everything else
 * bears on all texts, and moves only as far as the parent's mistakes on the new data call for.
 */
function fineTuning(scratch: Recipe, parent: ModelFile, mistakes: number): Recipe {
  const boldness = Math.max(0.05, Math.min(3, mistakes / 600));
  return {
    ...scratch,
    shape: parent.network as WindowShape,
    epochs: Math.ceil(scratch.epochs / 3),
    theta: 0.1,
    inputDropout: 0.1,
    rate: 0.001 * boldness,
    decay: 0,
    tables: (table) => {
      // Rows for a first dictionary have nothing to forget.
      if (table.source === 'dictionary' && !parent.info.dictionaryWords) return scratch.tables(table);
      const share = table.pattern === 'cc' ? Math.max(1, boldness) : boldness;
      return { ...scratch.tables(table), rate: (table.target === 'input' ? 0.003 : 0.02) * share, decay: 0 };
    },
  };
}

/** A few passes, in which the linear path's bigrams take the corrections to heart and older data holds the rest. */
const quickUpdate = (tuning: Recipe): Recipe => ({
  ...tuning,
  epochs: 6,
  batch: 600,
  rehearsal: 200,
  tables: (table) => {
    const isLocal = table.target === 'scores' && table.pattern === 'cc';
    return { ...tuning.tables(table), ...(isLocal && { rate: 0.08, damping: 0.3 }) };
  },
});

/** About how many of the new data's decided gaps the parent gets wrong. */
function mistakesOf(parent: ModelFile, { train, changed }: Task): number {
  const all = changed?.flatMap((index) => train[index] ?? []) ?? train;
  const sample = sampleOf(all);
  const found = engineOf(parent).cutAll(sample.map(({ text }) => text));
  let mistakes = 0;
  sample.forEach(({ gaps }, n) => {
    for (let i = 0; i < gaps.length; i++) if (gaps[i] !== UNKNOWN && gaps[i] !== found[n][i]) mistakes++;
  });
  return mistakes && (mistakes * all.length) / sample.length;
}

export function recipeFor(task: Task): Recipe {
  const { parent, examples, changed } = task;
  let recipe = fast(sizeOf(examples));
  if ((parent?.info ?? task).preset === 'accurate') recipe = accurate(recipe);
  if (parent) recipe = fineTuning(recipe, parent, mistakesOf(parent, task));
  return changed ? quickUpdate(recipe) : recipe;
}
