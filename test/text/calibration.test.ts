import { expect, test } from 'vitest';
import { CalibrationFit, MarginCounts } from '../../src/text/calibration-fit.ts';
import { errorProbability, USUAL_CALIBRATION } from '../../src/text/calibration.ts';
import { errorsLeft } from '../../src/text/errors-left.ts';
import { seededRandom } from '../../src/text/random.ts';

/** Gaps with margins up to `most`, each as likely to be wrong as the calibration says. */
function drawn(size, calibration, seed, most = 30) {
  const random = seededRandom(seed);
  const margins = Float32Array.from({ length: size }, () => most * Math.sqrt(random()));
  const gold = Array.from(margins, (margin) =>
    random() < errorProbability(margin, calibration) ? '-' : '|',
  );
  const counts = new MarginCounts();
  counts.add({ gaps: '|'.repeat(size), margins }, gold.join(''));
  return counts;
}

test('a probability falls from a half to the floor, and a gap that cannot change has none', () => {
  const calibration = { temperature: 2, floor: 0.01 };
  expect(errorProbability(0, calibration)).toBeCloseTo(0.5);
  expect(errorProbability(2 * Math.log(3), calibration)).toBeCloseTo(0.255);
  expect(errorProbability(500, calibration)).toBeCloseTo(0.01);
  expect(errorProbability(Infinity, calibration)).toBe(0);
});

test.each([
  { temperature: 1.5, floor: 0.001 },
  { temperature: 6, floor: 0.001 },
  { temperature: 3, floor: 0.06 },
])('finds %o again, and the errors in other gaps', (truth) => {
  const fit = new CalibrationFit(drawn(30_000, truth, 1));
  expect(Math.abs(fit.calibration.temperature / truth.temperature - 1)).toBeLessThan(0.2);
  const rest = drawn(100_000, truth, 2);
  const { low, high } = errorsLeft(fit, rest);
  expect(low).toBeLessThan(rest.totalErrors);
  expect(high).toBeGreaterThan(rest.totalErrors);
  expect(high / low).toBeLessThan(1.7);
});

test('gold that was chosen for its small margins does not make the model look worse', () => {
  const hard = drawn(3000, USUAL_CALIBRATION, 1, 8);
  const rest = drawn(100_000, USUAL_CALIBRATION, 2);
  expect(hard.totalErrors / hard.totalGaps).toBeGreaterThan((5 * rest.totalErrors) / rest.totalGaps);
  expect(errorsLeft(new CalibrationFit(hard), rest).errors / rest.totalErrors).toBeLessThan(1.3);
});

test('the interval is wider with less gold, and there are no errors in no gaps', () => {
  const rest = drawn(100_000, USUAL_CALIBRATION, 2);
  const [none, much] = [0, 30_000].map((size) => new CalibrationFit(drawn(size, USUAL_CALIBRATION, 1)));
  const width = ({ low, high }) => high / low;
  expect(width(errorsLeft(none, rest))).toBeGreaterThan(1.5 * width(errorsLeft(much, rest)));
  expect(errorsLeft(much, new MarginCounts())).toEqual({ errors: 0, low: 0, high: 0 });
});
