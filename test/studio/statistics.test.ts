import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bootstrap, pairedTest, totalF1 } from '../../src/text/statistics.ts';
import { extrapolate } from '../../src/studio/overview/forecast.ts';
import { seededRandom } from '../../src/text/random.ts';
import { countWords } from '../../src/text/score.ts';

const RIGHT = { gold: 4, system: 4, correct: 4 };
const WRONG = { gold: 4, system: 4, correct: 0 };
const times = (count, value) => Array(count).fill(value);
const sum = (values) => values.reduce((total, value) => total + value, 0);

/** F1 as the textbook has it, from sets of spans. */
function plainF1(pairs) {
  const spans = (side) =>
    pairs.flatMap((pair, sentence) => {
      let start = 0;
      return pair[side].split('|').map((word) => `${sentence}:${start}-${(start += word.length + 1)}`);
    });
  const [gold, system] = [spans(0), spans(1)];
  const correct = system.filter((span) => gold.includes(span)).length;
  const [precision, recall] = [correct / system.length, correct / gold.length];
  return correct && (200 * precision * recall) / (precision + recall);
}

const cuttings = (ways) =>
  fc
    .nat(9)
    .chain((length) =>
      fc.tuple(
        ...times(ways, fc.string({ unit: fc.constantFrom('|', '-'), minLength: length, maxLength: length })),
      ),
    );

test('F1 is that of the sets of word spans', () => {
  fc.assert(
    fc.property(fc.array(cuttings(2), { minLength: 1 }), (pairs) => {
      expect(totalF1(pairs.map((pair) => countWords(...pair)))).toBeCloseTo(plainF1(pairs), 9);
    }),
  );
});

test('where sentences are wholly right or wrong, the interval is the binomial one', () => {
  // Binomial(100, 0.8) passes 2.5% at 72 and 97.5% at 88.
  const { low, high } = bootstrap([[...times(80, RIGHT), ...times(20, WRONG)]], ([f1]) => f1);
  expect(Math.abs(low - 72)).toBeLessThanOrEqual(1);
  expect(Math.abs(high - 88)).toBeLessThanOrEqual(1);
});

test('on uneven sentences the interval agrees with the delta method, and is the same each time', () => {
  const random = seededRandom(5);
  const counts = Array.from({ length: 1500 }, () => {
    const gold = 6 + Math.floor(30 * random());
    const lost = Math.floor(5 * random() ** 3);
    return { gold, system: gold + (lost % 2), correct: gold - lost };
  });
  const words = sum(counts.map(({ gold, system }) => gold + system));
  const f1 = sum(counts.map(({ correct }) => 200 * correct)) / words;
  const squares = counts.map(({ gold, system, correct }) => (200 * correct - f1 * (gold + system)) ** 2);
  const margin = (1.96 * Math.sqrt(sum(squares))) / words;
  const interval = bootstrap([counts], ([value]) => value);
  expect((f1 - interval.low) / margin).toBeCloseTo(1, 0.8);
  expect((interval.high - f1) / margin).toBeCloseTo(1, 0.8);
  expect(bootstrap([counts], ([value]) => value)).toEqual(interval);
  expect(bootstrap([counts, counts], ([a, b]) => a - b)).toEqual({ low: 0, high: 0 });
});

test('where all differences are alike, the paired test is the sign test', () => {
  const ours = [...times(9, RIGHT), ...times(3, WRONG), ...times(38, RIGHT)];
  const theirs = [...times(9, WRONG), ...times(3, RIGHT), ...times(38, RIGHT)];
  const { difference, p } = pairedTest(ours, theirs);
  expect(difference).toBeCloseTo(12);
  expect(p).toBeCloseTo((2 * (220 + 66 + 12 + 1)) / 4096, 1.7);
  expect(pairedTest(ours, ours)).toEqual({ difference: 0, p: 1 });
});

test('the paired test agrees with trying every exchange of outputs', () => {
  fc.assert(
    fc.property(fc.array(cuttings(3), { minLength: 3, maxLength: 7 }), (rows) => {
      const apart = (mask) => {
        const side = (flip) => plainF1(rows.map((row, i) => [row[0], row[1 + (((mask >> i) & 1) ^ flip)]]));
        return Math.abs(side(0) - side(1));
      };
      const masks = [...Array(2 ** rows.length).keys()];
      const exact = masks.filter((mask) => apart(mask) >= apart(0) - 1e-9).length / masks.length;
      const [ours, theirs] = [1, 2].map((side) => rows.map((row) => countWords(row[0], row[side])));
      expect(Math.abs(pairedTest(ours, theirs).p - exact)).toBeLessThan(0.02);
    }),
    { numRuns: 25 },
  );
});

const trialsOf = (errors) =>
  errors.map((error, i) => ({
    gaps: 1000 * 4 ** (i >> 1),
    counts: [{ gold: 1000, system: 1000, correct: 1000 - 10 * error }],
  }));

test('an exact power law is extrapolated exactly, and a flat, noisy curve promises nothing', () => {
  // The error halves when the data is quadrupled: from 2 at 64,000 gaps to 1 at 256,000.
  const exact = extrapolate(trialsOf([16, 16, 8, 8, 4, 4, 2, 2]), 192_000);
  for (const value of Object.values(exact)) expect(value).toBeCloseTo(1, 6);
  const flat = extrapolate(trialsOf([4, 5, 5, 4, 4, 5, 5, 4]), 192_000);
  expect(flat.gain).toBeCloseTo(0, 6);
  expect(flat.low).toBeLessThan(-0.1);
  expect(flat.high).toBeGreaterThan(0.1);
});
