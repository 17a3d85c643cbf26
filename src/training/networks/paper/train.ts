import * as tf from '@tensorflow/tfjs-core';
import { CUT_MARK, JOINED_MARK } from '../../../model/cells.ts';
import { sectionOf, type Sections } from '../../../model/file.ts';
import { loadPaper, mapWeights, SEPARATORS, weightShapes } from '../../../model/networks/paper/emitter.ts';
import type { PaperWeights } from '../../../model/networks/paper/pass.ts';
import { Alphabet, HALF, typeOf } from '../../../model/networks/paper/symbols.ts';
import type { Emitter } from '../../../model/types.ts';
import { type Random, seededRandom } from '../../../text/random.ts';
import { fit, type Fitted, type Job, type Learner, noteUnusedDictionary } from '../../core/loop.ts';
import { paperLoss } from './network.ts';
import { type PaperRecipe, paperRecipe } from './recipe.ts';
import { batchOf, type Piece } from '../../core/examples.ts';
import { freshPieces, planEpochs } from '../../core/batcher.ts';
import { Weights } from '../../core/adam.ts';

/** Adds how often each tag follows another, wherever the three gaps that settle both are decided. */
function countTransitions(pieces: Piece[], counts: Uint32Array): Uint32Array {
  for (const { marks } of pieces) {
    let cuts = 0;
    let decided = 0;
    for (const mark of marks) {
      cuts = ((cuts << 1) | +(mark === CUT_MARK)) & 7;
      decided = mark === CUT_MARK || mark === JOINED_MARK ? decided + 1 : 0;
      if (decided >= 3) counts[4 * (cuts >> 1) + (cuts & 3)]++;
    }
  }
  return counts;
}

const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** The paper does not say how weights start, so they start as in Chainer, which it used. */
function initialValues(name: string, [rows, columns]: number[], random: Random): Float32Array {
  if (!columns) return new Float32Array(rows);
  const deviation = name === 'w1' || name === 'w2' ? 1 / Math.sqrt(rows) : 1;
  return new Float32Array(rows * columns).map(() => deviation * normal(random));
}

/** A parent's weights. A character that is new to it starts as the unknown one, which is how the parent read it. */
function inheritedValues(old: Float32Array, [rows, columns = 1]: number[]): Float32Array {
  return new Float32Array(rows * columns).map((_, i) => old[i < old.length ? i : i % columns]);
}

class PaperLearner implements Learner {
  readonly steps: number;
  readonly epochs: number;
  readonly theta: number;
  private readonly random: Random;
  private readonly batches: Piece[][] = [];
  private readonly alphabet: Alphabet;
  private readonly transitions: Uint32Array;
  private readonly weights: Weights;

  constructor(
    job: Job,
    private readonly recipe: PaperRecipe,
  ) {
    const random = (this.random = seededRandom(job.request.seed));
    const old = job.parent?.sections;
    const fresh = freshPieces(job);
    const characters = new Set(old && sectionOf(old, 'alphabet', Uint32Array));
    for (const { cells } of fresh) for (const cell of cells) characters.add(cell);
    this.alphabet = new Alphabet(Uint32Array.from(characters));
    const counts = old ? sectionOf(old, 'transitions', Uint32Array).slice() : new Uint32Array(16);
    this.transitions = countTransitions(fresh, counts);
    const shapes = weightShapes(recipe.shape, characters.size);
    const values = mapWeights(shapes, (shape, name) =>
      old ? inheritedValues(sectionOf(old, name, Float32Array), shape) : initialValues(name, shape, random),
    );
    this.weights = new Weights(shapes, values);

    for (const pieces of planEpochs(job, recipe, random)) {
      for (let i = 0; i < pieces.length; i += recipe.batch)
        this.batches.push(pieces.slice(i, i + recipe.batch));
    }
    this.steps = this.batches.length;
    this.epochs = recipe.epochs;
    this.theta = recipe.theta;
  }

  async step(index: number): Promise<number> {
    const { random, theta, recipe } = this;
    const { cells, allowed, labelled } = batchOf(this.batches[index], SEPARATORS);
    const symbols = this.alphabet.symbolsOf(cells);
    // UNK scaling: a masked character keeps only its type.
    for (let i = 0; i < cells.length; i++) if (cells[i] && random() < theta) symbols[i] = typeOf(symbols[i]);

    const windows = allowed.subarray(4 * HALF, -4 * HALF);
    const { loss } = await this.weights.descend(
      (weights) =>
        paperLoss(weights as PaperWeights<tf.Tensor>, symbols, tf.tensor2d(windows, [windows.length / 4, 4])),
      () => ({ rate: recipe.rate, decay: 0 }),
    );
    return loss / labelled;
  }

  async emitter(): Promise<Emitter> {
    return loadPaper({ network: this.recipe.shape, sections: await this.sections() });
  }

  /** Ends the training. */
  async save(): Promise<Sections> {
    const sections = await this.sections();
    this.weights.dispose();
    return sections;
  }

  private async sections(): Promise<Sections> {
    return {
      alphabet: this.alphabet.characters,
      transitions: this.transitions,
      ...(await this.weights.sections()),
    };
  }
}

/** Trains the network of the `paper` preset. */
export async function trainPaper(job: Job): Promise<Fitted> {
  const recipe = paperRecipe(job);
  noteUnusedDictionary(job);
  const learner = new PaperLearner(job, recipe);
  await fit(learner, job);
  return {
    network: recipe.shape,
    sections: await learner.save(),
    theta: recipe.theta,
    epochs: recipe.epochs,
  };
}
