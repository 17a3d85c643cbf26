import type { TableShape } from '../../model/table.ts';
import type { WindowShape } from '../../model/window.ts';
import type { Job } from '../loop.ts';
import type { Recipe } from '../recipes.ts';
import { sizeOf } from './lesson.ts';

const MINED: TableShape = {
  name: 'mined-words',
  source: 'mined',
  pattern: '',
  target: 'input',
  first: 0,
  span: 1,
};

/** The bytes of a student's file, of its network and of its shortest word list, and its bigrams, of 22 bytes each. */
export const TINY = { file: 2_000_000, network: 650_000, leastList: 300_000, bigrams: 24_000 };

/** Half as wide as `fast`, with one table of bigrams, and one word list where that will do. */
function tinyShape({ tables }: WindowShape, { request }: Job): WindowShape {
  const names = ['embed-c', 'embed-t', 'linear-cc'];
  if (request.dictionary) names.push('dictionary-words');
  if (!request.lesson?.sections.mined) names.push('known-words');
  return {
    kind: 'window',
    width: 16,
    dilations: [1],
    tables: tables.filter(({ name }) => names.includes(name)),
  };
}

/** With so much data there is little to learn by heart, and noise and decay only get in the way. */
function onPlenty(recipe: Recipe, size: number): Recipe {
  return {
    ...recipe,
    epochs: Math.max(2, Math.round((4 * 1e6) / size)),
    batch: 1800,
    theta: 0.02,
    inputDropout: 0,
    decay: 0.02,
    tables: (table) => ({
      ...recipe.tables(table),
      decay: table.target === 'input' ? 0.03 : 0,
      ...(table.pattern.length > 1 && { least: 4, dropout: 0.05 }),
    }),
  };
}

/** Characters of silver from which `onPlenty` holds. */
const PLENTY = 1e6;

/** Fits a window network's recipe to the `tiny` preset, to mined words and to silver labels. */
export function withLesson(given: Recipe, job: Job): Recipe {
  const { request, parent, pieces } = job;
  const size = request.lesson?.silver.length ? sizeOf(pieces) : 0;
  const recipe = size > PLENTY && !parent ? onPlenty(given, size) : given;
  const isTiny = request.preset === 'tiny' && !parent;
  const shape = isTiny ? tinyShape(recipe.shape, job) : recipe.shape;
  const lacksMined = request.lesson?.sections.mined && !shape.tables.some(({ source }) => source === 'mined');
  return {
    ...recipe,
    shape: lacksMined ? { ...shape, tables: [...shape.tables, MINED] } : shape,
    tables: (table) => ({
      ...recipe.tables(table),
      ...(table.source === 'mined' && !size && !parent && { dropout: 0.3, decay: 3 }),
      ...(isTiny && table.pattern === 'cc' && { most: TINY.bigrams }),
    }),
  };
}
