import { BLOCK } from '../../model/lexicon.ts';
import { type Random, shuffle } from '../../text/random.ts';

export interface Batching<Item> {
  /** A batch is full once its items weigh this much. */
  batch: number;
  weightOf(item: Item): number;
  /** Where a batch must fit one of the kernel's blocks: the cells that an item takes, separators included. */
  cellsOf?(item: Item): number;
}

/** Leaves room for the separators after the last item. */
const MOST_CELLS = BLOCK - 8;

export function intoBatches<Item>(items: Item[], batching: Batching<Item>): Item[][] {
  const batches: Item[][] = [];
  let [weight, cells] = [Infinity, 0];
  for (const item of items) {
    const needed = batching.cellsOf?.(item) ?? 0;
    if (weight >= batching.batch || cells + needed > MOST_CELLS) {
      batches.push([]);
      weight = cells = 0;
    }
    batches[batches.length - 1].push(item);
    weight += batching.weightOf(item);
    cells += needed;
  }
  return batches;
}

/** Every batch of a run. Each epoch has all the examples, and the next `rehearsal` of the older ones. */
export function planBatches<Item>(
  { examples, older = [] }: { examples: Item[]; older?: Item[] },
  { epochs, rehearsal = 0, ...batching }: Batching<Item> & { epochs: number; rehearsal?: number },
  random: Random,
): Item[][] {
  const queue = shuffle([...older], random);
  const length = Math.min(rehearsal, queue.length);
  return Array.from({ length: epochs }, (_, epoch) => {
    const rehearsed = Array.from({ length }, (_, i) => queue[(epoch * length + i) % queue.length]);
    return intoBatches(shuffle(examples.concat(rehearsed), random), batching);
  }).flat();
}
