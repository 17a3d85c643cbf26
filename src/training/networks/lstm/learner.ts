import * as tf from '@tensorflow/tfjs-core';
import { LstmEmitter } from '../../../model/networks/lstm/emitter.ts';
import type { LstmShape } from '../../../model/networks/lstm/shape.ts';
import { withLinearPath } from '../../../model/networks/window/emitter.ts';
import { REACH } from '../../../model/networks/window/table.ts';
import { planBatches } from '../../core/batcher.ts';
import { batchOf, byLabels, maskCharacters, sizeOf } from '../../core/examples.ts';
import { bmesLoss } from '../../core/ops.ts';
import { halveOnPlateau } from '../../core/schedule.ts';
import type { SegmenterLearner, Task } from '../../core/task.ts';
import { embeddingsFor, findMasked } from '../window/features.ts';
import { LINEAR_PATH, TABLES, toLinear } from '../window/table-shapes.ts';
import { hasLinearPath } from './descriptor.ts';
import { DeviceEmbeddings } from './device-embeddings.ts';
import { lstmScores, lstmShapes } from './network.ts';
import { initialNetwork } from './transfer.ts';

/** The window network's linear path, with its words moved there too. */
const LSTM_TABLES = TABLES.filter(({ target, source }) => target === 'scores' || source !== 'grams').map(
  toLinear,
);

/** The paper halves the rate after so many epochs without a lower dev loss, and stops at the last rate. */
const EARLY_STOPPING = { patience: 3, lastRate: 0.0001, mostEpochs: 60 };
/** The loss on fewer dev sentences is too unsteady to steer by. */
const LEAST_DEV = 100;

/** The peak rates are the softmax's, and those of all below it. A batch counts labelled characters. */
function recipeFor({ examples, parent, changed }: Task) {
  const size = sizeOf(examples);
  const epochs = Math.round(Math.max(4, Math.min(40, 8 * (350_000 / size) ** 0.4)));
  const batch = Math.min(900, size / 20);
  if (!parent) return { epochs, batch, output: 0.01, body: 0.005, tables: 0.02, decay: 0.05 };
  // Small steps and no decay, so that what the parent knew stays. A wider layer moves further with each.
  const rate = 0.128 / (parent.network as LstmShape).layers.at(-1)!.width;
  const tuning = { epochs: Math.ceil(epochs / 4), batch, output: rate, body: rate, tables: 0.01, decay: 0 };
  return changed ? { ...tuning, epochs: Math.ceil(epochs / 2), batch: 600, rehearsal: 32 } : tuning;
}

export function lstmLearner(task: Task): SegmenterLearner {
  const recipe = recipeFor(task);
  const { patience, lastRate, mostEpochs } = EARLY_STOPPING;
  const stopsEarly = !task.parent && !task.epochs && task.dev.length >= LEAST_DEV;
  const { theta = 0.1, epochs = stopsEarly ? mostEpochs : recipe.epochs } = task;
  const { shape, characters, weights } = initialNetwork(task);
  const tables = task.parent ? shape.tables : hasLinearPath(task.options ?? {}) ? LSTM_TABLES : undefined;
  const linearPath = { ...LINEAR_PATH, rate: recipe.tables };
  const embeddings = tables && embeddingsFor(task, { tables, width: 0 }, () => linearPath, DeviceEmbeddings);
  const batches = planBatches(task, { ...recipe, ...byLabels(REACH), epochs }, task.random);
  const sections = { alphabet: characters.characters };
  const network: LstmShape = { ...shape, tables };
  return {
    network,
    sections,
    steps: batches.length,
    epochs,
    theta,
    embeddings,
    stopsEarly,
    schedule: stopsEarly ? halveOnPlateau({ epochs, patience, least: lastRate / recipe.body }) : undefined,
    usesStockOps: true,
    suitsGpu: true,
    shapes: lstmShapes(shape, characters.size),
    initialWeights: () => weights,
    rateOf(name) {
      const layer = /^layer(\d+)/.exec(name);
      const isFrozen = layer ? Number(layer[1]) < shape.frozen.layers : shape.frozen.embeddings;
      const rate = name.startsWith('output') ? recipe.output : isFrozen ? 0 : recipe.body;
      return { rate, decay: name.endsWith('bias') ? 0 : recipe.decay };
    },
    batch(step, random) {
      const batch = batchOf(batches[step], REACH);
      if (embeddings) findMasked(embeddings.features, batch, theta, random);
      else maskCharacters(batch.cells, theta, random);
      return {
        count: batch.labelled,
        loss(tensors) {
          const scores = lstmScores(shape, tensors, batch.cells, characters.rowsOf(batch.cells), random);
          if (!embeddings) return bmesLoss([scores], batch);
          // The linear path learns the gold sooner than the BiLSTM, which would then have nothing left to learn. So
          // the BiLSTM must also be right alone, with its scores doubled to stand for the half that is missing.
          const [together, alone] = [tf.add(scores, tensors.scores), tf.mul(scores, 2)];
          return tf.add(bmesLoss([together], batch), bmesLoss([alone], batch));
        },
      };
    },
    emitter(trained) {
      const emitter = new LstmEmitter(shape, { ...sections, ...trained });
      return embeddings ? withLinearPath(emitter, embeddings.features) : emitter;
    },
  };
}
