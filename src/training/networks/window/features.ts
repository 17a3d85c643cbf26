import { Features } from '../../../model/networks/window/features.ts';
import { REACH, type TableShape } from '../../../model/networks/window/table.ts';
import type { Random } from '../../../text/random.ts';
import { Embeddings } from '../../core/embeddings.ts';
import { type Batch, batchOf, maskCharacters } from '../../core/examples.ts';
import { type TableRecipe, TrainableTable } from '../../core/table.ts';
import type { Task } from '../../core/task.ts';
import { addCounts } from '../../known-words.ts';

/** Tables with rows for the n-grams of the task's text, and of its parent's. */
export function embeddingsFor(
  task: Task,
  { tables: shapes, width }: { tables: TableShape[]; width: number },
  recipeOf: (table: TableShape) => TableRecipe,
  Kind = Embeddings,
): Embeddings {
  const cells = task.kernel.copy(batchOf(task.examples, REACH).cells);
  const tables = shapes.map((shape) => {
    // Newly mined words have classes of their own.
    const parent = shape.source === 'mined' && task.sections?.mined ? undefined : task.parent?.sections;
    return new TrainableTable({ ...task, parent, cells }, shape, width, recipeOf(shape));
  });
  const features = new Features(
    task.vocabulary,
    tables.map(({ table }) => table),
    width,
  );
  return new Kind(task.kernel, features, tables);
}

/** A sentence's own words must not count as known, or the network would learn to trust them blindly. */
function classifyKnown(features: Features, { examples, starts }: Batch, count: number): void {
  const counts = features.vocabulary.counts.view;
  const matches = features.vocabulary.known.matches.view;
  let to = 0;
  examples.forEach((example, i) => {
    const from = to;
    while (to < count && matches[3 * to] < starts[i] + example.cells.length) to++;
    if (example.silver) return features.classifyKnown(from, to);
    // Classifying overwrites the words' numbers.
    const own = matches.slice(3 * from, 3 * to);
    addCounts(counts, own, example, starts[i], -1);
    features.classifyKnown(from, to);
    addCounts(counts, own, example, starts[i], 1);
  });
}

/** Masks a batch's characters and finds its features. A masked character loses its n-grams, but not its words. */
export function findMasked(features: Features, batch: Batch, theta: number, random: Random): void {
  features.findWords(batch.cells, (count) => classifyKnown(features, batch, count));
  features.cells.view.set(maskCharacters(batch.cells, theta, random));
  features.findGrams();
}
