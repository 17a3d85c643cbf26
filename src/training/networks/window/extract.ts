import { TYPE_BITS, UNSEEN } from '../../../model/cells.ts';
import { Features } from '../../../model/networks/window/features.ts';
import { REACH, type TableShape } from '../../../model/networks/window/table.ts';
import type { Random } from '../../../text/random.ts';
import { tally } from '../../known-words.ts';
import type { Job } from '../../core/loop.ts';
import { type Batch, batchOf } from '../../core/examples.ts';
import { freshPieces } from '../../core/batcher.ts';
import type { Recipe } from './recipe.ts';
import { LearningSums } from './sums.ts';
import { LearningTable } from './tables.ts';

// A segmenter's features in training.

/** Tables with rows for the n-grams of the job's text, and of its parent's. */
export function sumsFor(
  job: Job,
  { tables: shapes, width }: { tables: TableShape[]; width: number },
  recipe: Pick<Recipe, 'tables' | 'inputDropout'>,
  random: Random,
): LearningSums {
  const text = job.kernel.copy(batchOf(freshPieces(job), REACH).cells);
  const tables = shapes.map(
    (shape) => new LearningTable(job, shape, width, recipe.tables(shape), text, random),
  );
  const features = new Features(
    job.vocabulary,
    tables.map(({ table }) => table),
    width,
  );
  return new LearningSums(job.kernel, features, tables, recipe.inputDropout);
}

/** A sentence's own words must not count as known, or the network would learn to trust them blindly. */
function classifyKnown(features: Features, { pieces, starts }: Batch, count: number): void {
  const counts = features.vocabulary.counts.view;
  const matches = features.vocabulary.known.matches.view;
  let to = 0;
  pieces.forEach((piece, i) => {
    const from = to;
    while (to < count && matches[3 * to] < starts[i] + piece.cells.length) to++;
    if (piece.silver) return features.classifyKnown(from, to);
    // Classifying overwrites the words' numbers.
    const own = matches.slice(3 * from, 3 * to);
    tally(counts, own, piece, starts[i], -1);
    features.classifyKnown(from, to);
    tally(counts, own, piece, starts[i], 1);
  });
}

/** Finds a batch's features with UNK scaling: a masked character keeps only its type, and loses its n-grams. Returns the masked cells. */
export function extractMasked(features: Features, batch: Batch, theta: number, random: Random): Uint32Array {
  features.findWords(batch.cells, (count) => classifyKnown(features, batch, count));
  const cells = features.cells.view.subarray(0, batch.cells.length);
  for (let i = 0; i < cells.length; i++)
    if (cells[i] && random() < theta) cells[i] = (cells[i] & TYPE_BITS) | UNSEEN;
  features.findGrams();
  return cells;
}
