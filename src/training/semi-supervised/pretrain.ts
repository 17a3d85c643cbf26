import * as tf from '@tensorflow/tfjs-core';
import { encodeModel, NO_GOLD } from '../../model/file.ts';
import { CharacterRows } from '../../model/networks/lstm/layer.ts';
import { seededRandom, shuffle } from '../../text/random.ts';
import { endStep } from '../backends/index.ts';
import { Checkpoints } from '../core/checkpoints.ts';
import { fit, type Learner } from '../core/loop.ts';
import { mapShapes, read } from '../core/optimiser.ts';
import { DEFAULT_WIDTH } from '../networks/lstm/descriptor.ts';
import type { LanguageModelShape } from '../networks/lstm/files.ts';
import {
  everyRow,
  languageModelLoss,
  languageModelShapes,
  rowsOfBatch,
} from '../networks/lstm/language-model.ts';
import { embeddingWidth, randomValues } from '../networks/lstm/network.ts';
import type { PreparedText, Pretrained, PretrainRequest } from '../request.ts';
import type { Report } from '../types.ts';
import { TextReader } from './text-file.ts';

/** Rarer characters are known by their type alone. */
const MOST_CHARACTERS = 4000;
const LEAST_COUNT = 3;
const BLOCKS_IN_BATCH = 4;
const DECAY = 0.03;

/** A small text is read several times, which makes up for some of what it lacks. */
const epochsFor = ({ size }: PreparedText): number => Math.max(1, Math.min(8, Math.round(6e6 / size)));

function sharesOf({ frequencies, sentences, size }: PreparedText, characters: CharacterRows): Float64Array {
  const shares = new Float64Array(characters.size);
  shares[0] = sentences / size;
  for (const [cell, count] of frequencies) shares[characters.rowOf(cell)] += count / size;
  return shares;
}

/** Each character is predicted from both sides. */
const predictionsIn = (cells: Uint32Array): number => cells.reduce((count, cell) => count + (cell && 2), 0);

export async function pretrain(request: PretrainRequest, report: Report): Promise<Pretrained> {
  const { text, seed, layers = 2, width = DEFAULT_WIDTH, epochs = epochsFor(text) } = request;
  const network: LanguageModelShape = {
    kind: 'language-model',
    embedding: embeddingWidth(width),
    width,
    layers,
  };
  const common = text.frequencies.slice(0, MOST_CHARACTERS).filter(([, count]) => count >= LEAST_COUNT);
  const characters = new CharacterRows(Uint32Array.from(common, ([cell]) => cell));
  const [shares, shapes] = [sharesOf(text, characters), languageModelShapes(network, characters.size)];
  const [reader, random] = [new TextReader(text), seededRandom(seed)];
  const order = Array.from({ length: epochs }, () => shuffle([...reader.training], random)).flat();

  const learner: Learner = {
    steps: Math.ceil(order.length / BLOCKS_IN_BATCH),
    epochs,
    theta: 0,
    suitsGpu: true,
    shapes,
    usesStockOps: true,
    milestones: 10,
    initialWeights() {
      const draws = seededRandom(seed + 1);
      return {
        ...mapShapes(shapes, (shape, name) => randomValues(shape, name, draws)),
        'softmax.bias': Float32Array.from(shares, (share) => Math.log(share + 1 / text.size)),
      };
    },
    rateOf: (name) => ({
      rate: 0.007 * (DEFAULT_WIDTH / width) ** 0.75,
      decay: name.endsWith('bias') ? 0 : DECAY,
    }),
    batch(step) {
      const cells = reader.read(order.slice(step * BLOCKS_IN_BATCH, (step + 1) * BLOCKS_IN_BATCH));
      const rows = characters.rowsOf(cells);
      return {
        count: predictionsIn(cells),
        loss: (weights) => languageModelLoss(network, weights, cells, rows, rowsOfBatch(rows, shares)),
      };
    },
    async evaluate({ tensors }) {
      let [loss, count] = [0, 0];
      for (const block of reader.heldOut) {
        const cells = reader.read([block]);
        const rows = characters.rowsOf(cells);
        loss += await read(
          tf.tidy(() => languageModelLoss(network, tensors, cells, rows, everyRow(characters))),
        );
        count += predictionsIn(cells);
        await endStep();
      }
      const perplexity = Math.exp(loss / count);
      return { score: -perplexity, shown: { perplexity } };
    },
  };
  // The text lies in another folder each time, and a default is the same run whether or not it is named.
  const resolved = {
    ...request,
    text: { ...text, path: '' },
    layers,
    width,
    epochs,
    keepBest: !!request.keepBest,
  };
  const run = { report, checkpoints: new Checkpoints(resolved, report) };
  const { backend, evaluation, resumedAt, ...fitted } = await fit(learner, request, run).finally(() =>
    reader.close(),
  );
  const sections = { alphabet: characters.characters, ...fitted.sections };
  const bytes = encodeModel({ info: NO_GOLD, network, classNames: [], sections });
  return { bytes, backend, layers, width, epochs, perplexity: -evaluation!.score, resumedAt };
}
