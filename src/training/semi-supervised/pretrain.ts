import { existsSync, readFileSync } from 'node:fs';
import type { Sections } from '../../model/file.ts';
import { CharacterRows } from '../../model/networks/lstm/layer.ts';
import { KiremeError, located } from '../../text/message.ts';
import { seededRandom } from '../../text/random.ts';
import { replaceFile } from '../../whole-file.ts';
import { chooseBackend, loadStockGradients } from '../backends/index.ts';
import type { Job } from '../core/loop.ts';
import { endsPart, paceAt } from '../core/batcher.ts';
import { sparingBiases, Weights } from '../core/adam.ts';
import { decodeLanguageModel, encodeLanguageModel, type LanguageModelFile } from '../networks/lstm/files.ts';
import { embeddingWidth, randomValues } from '../networks/lstm/initial.ts';
import {
  everyRow,
  languageModelLoss,
  type LanguageModelShape,
  languageModelShapes,
  rowsOfBatch,
} from '../networks/lstm/language-model.ts';
import { type PreparedText, TextReader } from './text-file.ts';
import { DEFAULT_WIDTH, type Pretrained, type PretrainingRequest } from '../networks/lstm/types.ts';

/** Rarer characters are known by their type alone. */
const MOST_CHARACTERS = 4000;
const LEAST_COUNT = 3;
const BLOCKS_IN_BATCH = 4;
const POINTS = 100;
/** Of so many points, one measures the perplexity and saves a checkpoint. */
const MEASURE_EVERY = 10;
const CHECKPOINT_MILLISECONDS = 60_000;
const DECAY = 0.03;

/** A small text is read several times, which makes up for some of what it lacks. */
const epochsFor = ({ size }: PreparedText): number => Math.max(1, Math.min(8, Math.round(6e6 / size)));

function sharesOf({ frequencies, sentences, size }: PreparedText, characters: CharacterRows): Float64Array {
  const shares = new Float64Array(characters.size);
  shares[0] = sentences / size;
  for (const [cell, count] of frequencies) shares[characters.rowOf(cell)] += count / size;
  return shares;
}

function readCheckpoint(path: string, run: string): LanguageModelFile | undefined {
  if (!existsSync(path)) return undefined;
  const refuse = (en: string, ja: string) => new KiremeError(located(path, { en, ja }));
  let file: LanguageModelFile;
  try {
    file = decodeLanguageModel(readFileSync(path));
  } catch (error) {
    if (!(error instanceof KiremeError)) throw error;
    throw refuse(
      'This checkpoint cannot be read. Delete it to start again.',
      'このチェックポイントは読み込めません。削除すると最初からやり直せます。',
    );
  }
  if (file.network.progress?.run === run) return file;
  throw refuse(
    'This checkpoint is of an unfinished run with other text or settings. Give the same ones to resume it; or delete it, or name another output file.',
    'このチェックポイントは、テキストか設定が異なる未完了の事前学習のものです。同じテキストと設定で再開するか、このファイルを削除するか、別の出力ファイルを指定してください。',
  );
}

const charactersIn = (cells: Uint32Array): number => cells.reduce((count, cell) => count + +(cell > 0), 0);

/** Pretrains in this process. Everything but the trainer's own process calls `pretrain` instead. */
export async function runPretraining(
  request: PretrainingRequest,
  report: Job['report'],
): Promise<Pretrained> {
  const { text, checkpoint, layers = 2, width = DEFAULT_WIDTH, epochs = epochsFor(text), seed = 1 } = request;
  const shape: LanguageModelShape = {
    kind: 'language-model',
    embedding: embeddingWidth(width),
    width,
    layers,
  };
  const run = [text.fingerprint, layers, width, epochs, seed].join(' ');
  const backend = await chooseBackend(request.backend ?? 'auto', 'lstm', width);
  await loadStockGradients();

  const common = text.frequencies.slice(0, MOST_CHARACTERS).filter(([, count]) => count >= LEAST_COUNT);
  const characters = new CharacterRows(Uint32Array.from(common, ([cell]) => cell));
  const shares = sharesOf(text, characters);
  const shapes = languageModelShapes(shape, characters.size);
  const startingValues = (): Sections => {
    const random = seededRandom(seed);
    return {
      ...Object.fromEntries(
        Object.entries(shapes).map(([name, size]) => [name, randomValues(name, size, random)]),
      ),
      'softmax.bias': Float32Array.from(shares, (share) => Math.log(share + 1 / text.size)),
    };
  };
  // In a function, so that the checkpoint's arrays can be freed once they are copied.
  const resume = (saved = readCheckpoint(checkpoint, run)) =>
    new Weights(shapes, saved?.sections ?? startingValues(), saved?.network.progress?.steps);
  const weights = resume();
  const reader = new TextReader(text);

  async function perplexity(): Promise<number> {
    let [loss, count] = [0, 0];
    for (let block = 0; block < reader.heldOut; block++) {
      const cells = reader.readHeldOut(block, block + 1);
      loss += await weights.measure((all) =>
        languageModelLoss(shape, all, cells, characters.rowsOf(cells), everyRow(characters)),
      );
      count += 2 * charactersIn(cells);
    }
    return Math.exp(loss / count);
  }

  try {
    const blocks = epochs * reader.training;
    const steps = Math.ceil(blocks / BLOCKS_IN_BATCH);
    const resumedAt = weights.steps / steps;
    const rate = 0.007 * (DEFAULT_WIDTH / width) ** 0.75;
    report({ type: 'start', pid: process.pid, backend, epochs, theta: 0 });
    if (resumedAt) {
      const percent = Math.floor(100 * resumedAt);
      const text = {
        en: `Resuming from the checkpoint at ${percent}%.`,
        ja: `${percent}% のチェックポイントから再開します。`,
      };
      report({ type: 'note', text });
    }
    let [loss, count, savedAt, measured] = [0, 0, performance.now(), NaN];
    for (let step = weights.steps; step < steps; step++) {
      const cells = reader.readTraining(
        step * BLOCKS_IN_BATCH,
        Math.min(blocks, (step + 1) * BLOCKS_IN_BATCH),
      );
      const rows = characters.rowsOf(cells);
      const descent = await weights.descend(
        (all) => languageModelLoss(shape, all, cells, rows, rowsOfBatch(rows, shares)),
        (name) => sparingBiases(name, rate * paceAt(step, steps), DECAY),
      );
      loss += descent.loss;
      count += 2 * charactersIn(cells);

      const measures = endsPart(step, steps, POINTS / MEASURE_EVERY);
      if (step + 1 < steps && (measures || performance.now() - savedAt > CHECKPOINT_MILLISECONDS)) {
        const network = { ...shape, progress: { run, steps: weights.steps } };
        replaceFile(
          checkpoint,
          encodeLanguageModel(network, characters, await weights.sections({ withAdam: true })),
        );
        savedAt = performance.now();
      }
      if (measures) measured = await perplexity();
      if (endsPart(step, steps, POINTS)) {
        const epoch = ((step + 1) * epochs) / steps;
        report({ type: 'point', epoch, loss: loss / count, ...(measures && { perplexity: measured }) });
        loss = count = 0;
      }
      // Lets messages leave, and a disconnect arrive.
      await new Promise(setImmediate);
    }
    const bytes = encodeLanguageModel(shape, characters, await weights.sections());
    return { bytes, backend, layers, width, epochs, perplexity: measured, resumedAt };
  } finally {
    reader.close();
    weights.dispose();
  }
}
