import type { TableShape } from '../../../model/networks/window/table.ts';
import type { TableRecipe } from '../../core/table.ts';

const INPUT = { target: 'input', first: 0, span: 1 } as const;

export const words = (source: 'dictionary' | 'known' | 'mined'): TableShape => ({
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

/** An n-gram votes on the label of each character whose window, two characters either way, holds it. */
const linear = (pattern: string): TableShape => ({
  name: `linear-${pattern}`,
  source: 'grams',
  pattern,
  target: 'scores',
  first: pattern.length - 3,
  span: 6 - pattern.length,
});

export const TABLES = [
  ...['c', 't', 'cc'].map(embedding),
  words('known'),
  words('dictionary'),
  ...['c', 'cc', 'ttt', 'tct'].map(linear),
];

/** A word's rows are four wide on the linear path, and so much quicker to add. */
export const toLinear = (table: TableShape): TableShape => ({ ...table, target: 'scores' });

export const LINEAR_PATH: TableRecipe = {
  least: 1,
  dropout: 0,
  rate: 0.035,
  damping: 0.1,
  decay: 0,
  negligible: 0.02,
};
