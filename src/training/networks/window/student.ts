import type { TableShape } from '../../../model/networks/window/table.ts';
import { sizeOf } from '../../core/examples.ts';
import type { TableRecipe } from '../../core/table.ts';
import type { Task } from '../../core/task.ts';
import type { Recipe } from './recipe.ts';
import { toLinear, words } from './table-shapes.ts';

const MINED = words('mined');
/** More would leave the processor's cache. */
const TINY_BIGRAMS = 12_000;
/** Labelled characters from which a student has plenty. */
const PLENTY = 500_000;
/** A shorter text has too few words that the list lacks, so the list has to be hidden now and then. */
const VARIED = 2_000_000;

const withTables = (recipe: Recipe, change: (table: TableShape) => Partial<TableRecipe> | false): Recipe => ({
  ...recipe,
  tables: (table) => ({ ...recipe.tables(table), ...change(table) }),
});

/** The tables of these names, and the dictionary's if there is one. */
const only = ({ shape }: Recipe, names: string[], { dictionary }: Task): TableShape[] =>
  shape.tables.filter(({ name, source }) => (source === 'dictionary' ? dictionary : names.includes(name)));

/** The linear path alone, with one word list. At this size a hidden layer would add time and no accuracy. */
function tiny(recipe: Recipe, task: Task): Recipe {
  const list = task.sections?.mined ? MINED.name : 'known-words';
  const tables = only(recipe, ['linear-c', 'linear-cc', 'linear-ttt', list], task).map(toLinear);
  return withTables(
    { ...recipe, shape: { ...recipe.shape, width: 16, dilations: [], tables } },
    ({ pattern }) => ({ rate: 0.1, least: 1, most: pattern === 'cc' ? TINY_BIGRAMS : undefined }),
  );
}

/** There is too much to learn by heart, and noise and decay only get in the way. */
const onPlenty = (recipe: Recipe, size: number): Recipe =>
  withTables(
    { ...recipe, epochs: Math.ceil(8e6 / size), batch: 1800, theta: 0.02, inputDropout: 0, decay: 0.02 },
    ({ target, pattern }) => ({
      decay: target === 'input' ? 0.03 : 0,
      ...(pattern.length > 1 && { least: 4, dropout: 0.05 }),
    }),
  );

/**
 * Its teachers know only its own gold, so it gains by having to agree with them through noise. To be as quick as
 * `fast` it has fewer tables, and its mined words take the place of the known ones.
 */
function selfTrained(recipe: Recipe, size: number, task: Task): Recipe {
  const tables = [...only(recipe, ['embed-c', 'embed-t', 'linear-cc', 'linear-ttt'], task), toLinear(MINED)];
  const epochs = size > 2 * PLENTY ? 2 : recipe.epochs;
  return withTables(
    { ...recipe, shape: { ...recipe.shape, tables }, epochs, theta: 0.2, inputDropout: 0.15 },
    ({ source }) => (source === 'mined' ? { dropout: 0.15 } : { least: 3 }),
  );
}

/** Fits a window network's recipe to the `tiny` preset, to mined words and to silver labels. */
export function forStudent(given: Recipe, task: Task): Recipe {
  const { parent, examples, silver = [], sections = {}, textLength = Infinity } = task;
  const size = silver.length && !parent ? sizeOf(examples) : 0;
  let recipe = given;
  if (sections.mined) {
    const tables = [...recipe.shape.tables.filter(({ source }) => source !== 'mined'), MINED];
    recipe = { ...recipe, shape: { ...recipe.shape, tables } };
  }
  if (size && task.selfTrained) recipe = selfTrained(recipe, size, task);
  else if (size > PLENTY) recipe = onPlenty(recipe, size);
  // There are so many mined words that a little gold would learn them by heart.
  else if (sections.mined && !size)
    recipe = withTables(
      recipe,
      ({ source }) => source === 'mined' && { dropout: 0.3, decay: 3, ...(parent && { rate: 0.005 }) },
    );
  if (textLength < VARIED)
    recipe = withTables(recipe, ({ source }) => source === 'mined' && { dropout: 0.3 });
  return task.preset === 'tiny' && !parent ? tiny(recipe, task) : recipe;
}
