import { sectionOf, type Sections } from '../../model/file.ts';
import type { Region } from '../../model/kernel.ts';
import { BLOCK } from '../../model/lexicon.ts';
import { hashGrams, isGrams, Table, type TableShape } from '../../model/networks/window/table.ts';
import type { Vocabulary } from '../../model/vocabulary.ts';
import type { Random } from '../../text/random.ts';
import type { TrainingKernel } from '../kernel.ts';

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

/** Decay touches every row, so it is saved up for this many steps. */
const DECAY_INTERVAL = 16;
const MEMORY = 0.999;

/** RMSProp's factors for step number `step`, from 1. `forget` shrinks the squares, and is mostly 1. */
export const rmsFactors = (step: number) => ({
  trust: (1 - MEMORY) / (1 - MEMORY ** step),
  forget: step % DECAY_INTERVAL ? 1 : MEMORY ** DECAY_INTERVAL,
});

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

/** Where a table's rows come from. */
export interface TableSource {
  kernel: TrainingKernel;
  vocabulary: Vocabulary;
  /** Of the model that is fine-tuned. */
  parent?: Sections;
  /** The text whose n-grams get rows, or for a table with no pattern the keys themselves. */
  cells: Region<Uint32Array>;
  random: Random;
}

/** It learns by RMSProp, with one mean square for each row. */
export class TrainableTable {
  readonly table: Table;
  readonly squares: Region<Float32Array>;
  private readonly kernel: TrainingKernel;
  /** For each row the address of its gradient, the rows that a batch touched, and their gradients. */
  private readonly scratch: [slots: number, touched: number, sums: number];
  private packed?: [bytes: Region<Int8Array>, scales: Region<Uint16Array>];

  constructor(
    { kernel, vocabulary, parent, cells, random }: TableSource,
    shape: TableShape,
    inputWidth: number,
    readonly recipe: TableRecipe,
  ) {
    this.kernel = kernel;
    const old = parent ? sectionOf(parent, `${shape.name}.keys`, Uint32Array) : new Uint32Array();
    const keys = isGrams(shape) ? keysOf(kernel, shape, cells, recipe, old) : old;
    const { size, width, rows } = (this.table = new Table(vocabulary, shape, inputWidth, keys));
    if (parent) this.table.load(parent);
    else if (shape.target === 'input' && shape.pattern.length === 1)
      rows.view.set(rows.view.map(() => (random() - 0.5) * 0.3));
    const most = shape.pattern ? BLOCK : size;
    const reserve = (length: number) => kernel.reserve(Float32Array, length);
    this.squares = reserve(size);
    this.scratch = [reserve(size).at, reserve(most + 1).at, reserve(most * width).at];
  }

  /** Takes step number `step`, from 1, with the gradient of the sums at `gradient`. */
  update(gradient: number, step: number, rateFactor: number): void {
    const { recipe, squares, scratch } = this;
    const { features, found, stride, width, rows } = this.table;
    const { run } = this.kernel;
    const [rate, { trust, forget }] = [recipe.rate * rateFactor, rmsFactors(step)];
    const count = run.gatherGradients(features.at, found, gradient, stride, width, ...scratch);
    run.updateRows(rows.at, width, squares.at, ...scratch, count, rate, trust, recipe.damping);
    if (forget === 1) return;
    run.shrink(squares.at, squares.length, forget);
    if (recipe.decay) run.shrink(rows.at, rows.length, (1 - rate * recipe.decay) ** DECAY_INTERVAL);
  }

  /** Its part of a model file. */
  pack(): Sections {
    const { shape, size, width, rows, keys } = this.table;
    const { kernel } = this;
    this.packed ??= [kernel.reserve(Int8Array, size * width), kernel.reserve(Uint16Array, size)];
    const [bytes, scales] = this.packed;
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
