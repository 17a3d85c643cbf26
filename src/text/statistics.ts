import { seededRandom } from './random.ts';
import { f1Of, type WordCounts } from './score.ts';

/** Holds 95%. */
export interface Interval {
  low: number;
  high: number;
}

const SEED = 1;
const RESAMPLES = 2000;
const SHUFFLES = 10_000;

/** The level below which a difference is called real. */
export const SIGNIFICANCE = 0.05;

export const pText = (p: number): string => (p < 0.001 ? 'p < 0.001' : `p = ${p.toFixed(3)}`);

/** F1 needs only two sums: the correct words, and the words of gold and system together. */
const columnsOf = (counts: WordCounts[]) => ({
  correct: Int32Array.from(counts, ({ correct }) => correct),
  words: Int32Array.from(counts, ({ gold, system }) => gold + system),
});

const sum = (values: Int32Array) => values.reduce((total, value) => total + value, 0);

export function totalF1(counts: WordCounts[]): number {
  const { correct, words } = columnsOf(counts);
  return f1Of(sum(correct), sum(words));
}

/**
 * The percentile bootstrap of a statistic of some systems' F1. Each system has counts for the same sentences,
 * and each draw of sentences serves them all, so a difference is paired.
 */
export function bootstrap(systems: WordCounts[][], statistic: (f1s: number[]) => number): Interval {
  const random = seededRandom(SEED);
  const columns = systems.map(columnsOf);
  const drawn = new Int32Array(systems[0].length);
  const values = Float64Array.from({ length: RESAMPLES }, () => {
    for (let i = 0; i < drawn.length; i++) drawn[i] = random() * drawn.length;
    return statistic(
      columns.map(({ correct, words }) => {
        let [found, all] = [0, 0];
        for (let i = 0; i < drawn.length; i++) {
          found += correct[drawn[i]];
          all += words[drawn[i]];
        }
        return f1Of(found, all);
      }),
    );
  }).sort();
  const tail = RESAMPLES * 0.025;
  return { low: values[tail - 1], high: values[RESAMPLES - tail] };
}

/**
 * Approximate randomisation. `p` is how often the two F1s lie at least this far apart, either way, when each
 * sentence's two outputs change places on the toss of a coin.
 */
export function pairedTest(ours: WordCounts[], theirs: WordCounts[]): { difference: number; p: number } {
  const [a, b] = [columnsOf(ours), columnsOf(theirs)];
  const [aCorrect, aWords, bCorrect, bWords] = [a.correct, a.words, b.correct, b.words].map(sum);
  const differenceAfter = (correct: number, words: number) =>
    f1Of(aCorrect + correct, aWords + words) - f1Of(bCorrect - correct, bWords - words);
  const swaps = ours
    .map((_, i) => ({ correct: b.correct[i] - a.correct[i], words: b.words[i] - a.words[i] }))
    .filter(({ correct, words }) => correct || words);
  const difference = differenceAfter(0, 0);
  const random = seededRandom(SEED);
  let asLarge = 0;
  for (let shuffle = 0; shuffle < SHUFFLES; shuffle++) {
    let [correct, words] = [0, 0];
    for (const swap of swaps) {
      if (random() < 0.5) continue;
      correct += swap.correct;
      words += swap.words;
    }
    if (Math.abs(differenceAfter(correct, words)) >= Math.abs(difference) - 1e-9) asLarge++;
  }
  return { difference, p: (asLarge + 1) / (SHUFFLES + 1) };
}

/**
 * Cohen's kappa of two people who each judged `total` items. Null where chance alone would make them agree.
 * @param uses For each value, how often each of the two gave it.
 */
export function kappaOf(agreed: number, total: number, uses: [number, number][]): number | null {
  const chance = uses.reduce((all, [a, b]) => all + a * b, 0) / total ** 2;
  return chance < 1 ? (agreed / total - chance) / (1 - chance) : null;
}
