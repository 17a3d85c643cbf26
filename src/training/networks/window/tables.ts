import type { Features } from '../../../model/networks/window/features.ts';
import { sectionOf, type Sections } from '../../../model/file.ts';
import type { Region } from '../../../model/kernel.ts';
import { BLOCK } from '../../../model/lexicon.ts';
import { hashGrams, isGrams, Table, type TableShape } from '../../../model/networks/window/table.ts';
import type { Random } from '../../../text/random.ts';
import type { TrainingKernel } from '../../kernel.ts';
import type { Job } from '../../core/loop.ts';

/** How one table learns. */
export interface TableRecipe {
  /** How often an n-gram must occur to get a row. */
  least: number;
  /** The most n-grams that get new rows: the commonest. */
  most?: number;
  /** The share of its features that each batch drops. */
  dropout: number;
  rate: number;
  /** Added to the root mean square that divides a gradient, so that a row with nothing to learn stays put. */
  damping: number;
  decay: number;
  /** A row whose weights are all smaller is left out of the model file. */
  negligible: number;
}

export type TableHome = Pick<Job, 'kernel' | 'parent' | 'vocabulary'> & {
  request: Pick<Job['request'], 'lesson'>;
};

/** Decay touches every row, so it is saved up for this many steps. */
const DECAY_INTERVAL = 16;
const MEMORY = 0.999;

/** The parent's keys, and then those of the n-grams that are new in `cells`. */
function keysOf(
  kernel: TrainingKernel,
  shape: TableShape,
  cells: Region<Uint32Array>,
  { least, most = Infinity }: TableRecipe,
  old: Uint32Array,
) {
  const found = kernel.reserve(Uint32Array, cells.length);
  if (shape.pattern) hashGrams(kernel, shape, cells.at, cells.length, found.at);
  else found.view.set(cells.view);
  const sorted = found.view.sort();
  const taken = old.slice().sort();
  let added: number[] = [];
  const counts: number[] = [];
  for (let start = 0, end = 0, next = 0; start < sorted.length; start = end) {
    while (sorted[end] === sorted[start]) end++;
    while (taken[next] < sorted[start]) next++;
    if (end - start < least || taken[next] === sorted[start]) continue;
    added.push(sorted[start]);
    counts.push(end - start);
  }
  if (added.length > most) {
    const line = Uint32Array.from(counts).sort()[added.length - most - 1];
    added = added.filter((_, i) => counts[i] > line);
  }
  const keys = new Uint32Array(old.length + added.length);
  keys.set(old);
  keys.set(added, old.length);
  return keys;
}

/**
 * A table in training. It stays outside TensorFlow.js's graph and takes the gradient of the sum of its rows, since a
 * batch touches few of them and a dense update would cost more than the whole network.
 */
export class LearningTable {
  readonly table: Table;
  private readonly kernel: TrainingKernel;
  private readonly squares: Region<Float32Array>;
  private readonly scratch: Record<'slots' | 'touched' | 'sums', number>;
  private keep = 1;

  /** @param cells The text whose n-grams get rows, or for a table with no pattern the keys themselves. */
  constructor(
    { kernel, parent, request, vocabulary }: TableHome,
    shape: TableShape,
    inputWidth: number,
    private readonly recipe: TableRecipe,
    cells: Region<Uint32Array>,
    random: Random,
  ) {
    this.kernel = kernel;
    // Newly mined words have classes of their own.
    const source = shape.source === 'mined' && request.lesson?.sections.mined ? undefined : parent;
    const old = source ? sectionOf(source.sections, `${shape.name}.keys`, Uint32Array) : new Uint32Array();
    const keys = isGrams(shape) ? keysOf(kernel, shape, cells, recipe, old) : old;
    this.table = new Table(vocabulary, shape, inputWidth, keys);
    const { size } = this.table;
    if (source) this.table.load(source.sections);
    else if (shape.target === 'input' && shape.pattern.length === 1) {
      const rows = this.table.rows.view;
      for (let i = 0; i < rows.length; i++) rows[i] = (random() - 0.5) * 0.3;
    }
    const most = shape.pattern ? BLOCK : size;
    this.squares = kernel.reserve(Float32Array, size);
    this.scratch = {
      slots: kernel.reserve(Uint32Array, size).at,
      touched: kernel.reserve(Uint32Array, most + 1).at,
      sums: kernel.reserve(Float32Array, most * this.table.width).at,
    };
  }

  drop(): void {
    const { table, recipe } = this;
    if (recipe.dropout)
      table.found = this.kernel.run.dropFeatures(table.features.at, table.found, recipe.dropout);
  }

  /** Takes step number `step`, from 1, with the gradients that now lie in `features` in place of the sums. */
  update(features: Features, step: number, pace: number): void {
    const { table, recipe, squares } = this;
    const { run } = this.kernel;
    const { slots, touched, sums } = this.scratch;
    const { found, stride, width, rows } = table;
    const rate = recipe.rate * pace;
    const gradient = features.startOf(table);
    const count = run.gatherGradients(
      table.features.at,
      found,
      gradient,
      stride,
      width,
      slots,
      touched,
      sums,
    );
    const trust = (1 - MEMORY) / (1 - MEMORY ** step);
    run.updateRows(rows.at, width, squares.at, slots, touched, count, sums, rate, trust, recipe.damping);

    this.keep *= 1 - rate * recipe.decay;
    if (step % DECAY_INTERVAL) return;
    run.shrink(squares.at, squares.length, MEMORY ** DECAY_INTERVAL);
    if (this.keep < 1) run.shrink(rows.at, rows.length, this.keep);
    this.keep = 1;
  }

  save(): Sections {
    const { kernel } = this;
    const { shape, size, width, rows, keys } = this.table;
    const bytes = kernel.reserve(Int8Array, size * width);
    const scales = kernel.reserve(Uint16Array, size);
    kernel.run.packRows(rows.at, size, width, bytes.at, scales.at);
    // A scale is the upper half of a float, and positive floats sort as their bits do.
    const least = new Uint32Array(Float32Array.of(this.recipe.negligible / 127).buffer)[0] >>> 16;
    const keptKeys = keys.slice();
    const [keptBytes, keptScales] = [bytes.view, scales.view];
    let kept = 0;
    for (let row = 0; row < size; row++) {
      if (isGrams(shape) && keptScales[row] < least) continue;
      if (kept < row) keptBytes.copyWithin(kept * width, row * width, (row + 1) * width);
      keptKeys[kept] = keys[row];
      keptScales[kept++] = keptScales[row];
    }
    return {
      [`${shape.name}.keys`]: keptKeys.slice(0, kept),
      [`${shape.name}.rows`]: keptBytes.slice(0, kept * width),
      [`${shape.name}.scales`]: keptScales.slice(0, kept),
    };
  }
}
