import { WindowEmitter } from '../../../model/networks/window/emitter.ts';
import { separatorsOf } from '../../../model/networks/window/shape.ts';
import { planBatches } from '../../core/batcher.ts';
import { batchOf, byLabels } from '../../core/examples.ts';
import { bmesLoss } from '../../core/ops.ts';
import { mapShapes, randomWeights } from '../../core/optimiser.ts';
import type { SegmenterLearner, Task } from '../../core/task.ts';
import { embeddingsFor, findMasked } from './features.ts';
import { windowScores, windowShapes } from './network.ts';
import { recipeFor } from './recipe.ts';
import { forStudent } from './student.ts';

/** A small model that owes nothing to other data is retrained within a second, and gains more than from an update. */
function anewIfQuick(task: Task): Task {
  if (!task.changed || task.preset !== 'fast' || task.inherits) return task;
  const examples = task.older.concat(task.examples);
  const size = examples.reduce((sum, { cells }) => sum + cells.length, 0);
  return size && size < 20_000
    ? { ...task, examples, older: [], parent: undefined, changed: undefined }
    : task;
}

export function windowLearner(given: Task): SegmenterLearner {
  const task = anewIfQuick(given);
  const recipe = forStudent(recipeFor(task), task);
  const { theta = recipe.theta, epochs = recipe.epochs } = task;
  const { shape, rate, decay } = recipe;
  const separators = separatorsOf(shape);
  const batches = planBatches(task, { ...recipe, ...byLabels(separators), epochs }, task.random);
  const embeddings = embeddingsFor(task, shape, recipe.tables);
  const network = { ...recipe, ...shape, outputs: 4, prefix: '' };
  const shapes = windowShapes(network);
  const weights = task.parent?.sections ?? mapShapes(shapes, (size) => randomWeights(size, task.random));
  return {
    network: shape,
    steps: batches.length,
    epochs,
    theta,
    shapes,
    embeddings,
    initialWeights: () => weights,
    rateOf: () => ({ rate, decay }),
    batch(step, random) {
      const batch = batchOf(batches[step], separators);
      findMasked(embeddings.features, batch, theta, random);
      return {
        count: batch.labelled,
        loss: (tensors) => bmesLoss([windowScores(network, tensors, batch.cells, random)], batch),
      };
    },
    emitter: (weights) => new WindowEmitter(shape, embeddings.features, weights),
  };
}
