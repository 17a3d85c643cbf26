import { BLOCK } from '../../model/lexicon.ts';
import { type Random, shuffle } from '../../text/random.ts';
import type { Job } from './loop.ts';
import type { Piece } from './examples.ts';

const WARM_UP = 0.05;

/** The share of the peak learning rate at a step: it rises briefly, and then falls evenly to nothing. */
export const paceAt = (index: number, steps: number): number =>
  Math.min((index + 1) / (WARM_UP * steps), (steps - index) / ((1 - WARM_UP) * steps), 1);

/** Whether a step ends one of so many even parts of a run. */
export const endsPart = (index: number, steps: number, parts: number): boolean =>
  Math.floor(((index + 1) * parts) / steps) > Math.floor((index * parts) / steps);

/** What this run is to learn: for a quick update only what changed. */
export function freshPieces({ request, pieces }: Job): Piece[] {
  if (!request.fresh) return pieces;
  const fresh = new Set(request.fresh);
  return pieces.filter(({ sentence }) => fresh.has(sentence));
}

export interface Plan {
  epochs: number;
  /** Pieces of older data in each epoch of a quick update. */
  rehearsal: number;
}

/** Each epoch's pieces, shuffled. Each epoch of a quick update also rehearses some of the older data. */
export function* planEpochs(job: Job, recipe: Plan, random: Random): Generator<Piece[]> {
  const fresh = freshPieces(job);
  const isFresh = new Set(fresh);
  const older = shuffle(
    job.pieces.filter((piece) => !isFresh.has(piece)),
    random,
  );
  let rehearsed = 0;
  for (let epoch = 0; epoch < recipe.epochs; epoch++) {
    const pieces = [...fresh];
    for (let i = Math.min(recipe.rehearsal, older.length); i > 0; i--)
      pieces.push(older[rehearsed++ % older.length]);
    yield shuffle(pieces, random);
  }
}

/** Batches of about `batch` labelled characters that each fit a block. */
export function intoBatches(pieces: Piece[], batch: number, separators: number): Piece[][] {
  const batches: Piece[][] = [];
  let labelled = Infinity;
  let size = 0;
  for (const piece of pieces) {
    const needed = piece.cells.length + separators;
    if (labelled >= batch || size + needed > BLOCK) {
      batches.push([]);
      labelled = 0;
      size = separators;
    }
    batches[batches.length - 1].push(piece);
    labelled += piece.labelled;
    size += needed;
  }
  return batches;
}

/** Every batch of a run. */
export const planBatches = (
  job: Job,
  recipe: Plan & { batch: number },
  separators: number,
  random: Random,
): Piece[][] =>
  [...planEpochs(job, recipe, random)].flatMap((pieces) => intoBatches(pieces, recipe.batch, separators));
