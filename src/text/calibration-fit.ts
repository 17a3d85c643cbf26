import { type Calibration, errorProbability, USUAL_CALIBRATION } from './calibration.ts';
import { type Gaps, UNKNOWN } from './gaps.ts';

const BIN_WIDTH = 0.5;
/** The last takes all greater margins. */
const BINS = 64;

/**
 * Errors come in runs, since one misread word spoils several gaps. So their count varies this many times as much as
 * that of independent errors would.
 */
export const DISPERSION = 2.2;

/** A model's cuts, with a margin for each gap. */
export interface WithMargins {
  gaps: Gaps;
  margins: Float32Array;
}

/** Gaps counted by margin, and where the truth is known, the wrong ones among them. */
export class MarginCounts {
  readonly gaps = new Float64Array(BINS);
  readonly errors = new Float64Array(BINS);

  /** Counts the gaps that the model was free to decide or, with `gold`, those that it decides too. Gives the errors. */
  add({ gaps, margins }: WithMargins, gold?: Gaps): number {
    let errors = 0;
    for (let i = 0; i < margins.length; i++) {
      if (margins[i] === Infinity || gold?.[i] === UNKNOWN) continue;
      const bin = Math.max(0, Math.min(BINS - 1, Math.floor(margins[i] / BIN_WIDTH)));
      const isWrong = gold !== undefined && gold[i] !== gaps[i];
      this.gaps[bin]++;
      this.errors[bin] += +isWrong;
      errors += +isWrong;
    }
    return errors;
  }

  get totalGaps(): number {
    return this.gaps.reduce((sum, count) => sum + count);
  }

  get totalErrors(): number {
    return this.errors.reduce((sum, count) => sum + count);
  }
}

/** Evenly spaced on a log scale. */
const steps = (low: number, high: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => low * (high / low) ** (i / (count - 1)));

function candidate(calibration: Calibration) {
  const wrong = new Float64Array(BINS).map((_, bin) =>
    errorProbability((bin + 0.5) * BIN_WIDTH, calibration),
  );
  return { calibration, wrong, logWrong: wrong.map(Math.log), logRight: wrong.map((p) => Math.log(1 - p)) };
}

let candidates: ReturnType<typeof candidate>[] | undefined;

/** Student's t with 3 degrees of freedom. Its long tails let a few sentences of a distant domain overrule the prior. */
const logPrior = (value: number, usual: number, spread: number): number =>
  -2 * Math.log(1 + (Math.log(value / usual) / spread) ** 2 / 3);

const SPREAD: Calibration = { temperature: 0.15, floor: 1.5 };

/**
 * How well each calibration on a grid explains some errors: a Bayesian posterior. It reckons with each gap's margin,
 * so gold that was chosen for its small margins does not make the model look worse than it is.
 */
export class CalibrationFit {
  private readonly grid = (candidates ??= steps(0.8, 10, 50).flatMap((temperature) =>
    steps(0.00002, 0.25, 70).map((floor) => candidate({ temperature, floor })),
  ));
  private readonly weights: number[];

  /** @param prior What is believed before the errors are seen. */
  constructor({ gaps, errors }: MarginCounts, prior: Calibration = USUAL_CALIBRATION) {
    const scores = this.grid.map(({ calibration: { temperature, floor }, logWrong, logRight }) => {
      let likelihood = 0;
      for (let bin = 0; bin < BINS; bin++)
        likelihood += errors[bin] * logWrong[bin] + (gaps[bin] - errors[bin]) * logRight[bin];
      return (
        likelihood / DISPERSION +
        logPrior(temperature, prior.temperature, SPREAD.temperature) +
        logPrior(floor, prior.floor, SPREAD.floor)
      );
    });
    const best = Math.max(...scores);
    const total = scores.reduce((sum, score) => sum + Math.exp(score - best), 0);
    this.weights = scores.map((score) => Math.exp(score - best) / total);
  }

  /** The geometric mean of the candidates, to four digits. */
  get calibration(): Calibration {
    const mean = (key: keyof Calibration) =>
      +Math.exp(this.mean(this.grid.map(({ calibration }) => Math.log(calibration[key])))).toPrecision(4);
    return { temperature: mean('temperature'), floor: mean('floor') };
  }

  /** The errors to expect among other gaps, and the standard deviation of their logarithm. */
  expectedErrors({ gaps, totalGaps }: MarginCounts): { errors: number; spread: number } {
    if (!totalGaps) return { errors: 0, spread: 0 };
    const logs = this.grid.map(({ wrong }) => {
      let errors = 0;
      for (let bin = 0; bin < BINS; bin++) errors += gaps[bin] * wrong[bin];
      return Math.log(errors);
    });
    const mean = this.mean(logs);
    return { errors: Math.exp(mean), spread: Math.sqrt(this.mean(logs.map((log) => (log - mean) ** 2))) };
  }

  private mean(values: number[]): number {
    return values.reduce((sum, value, i) => sum + this.weights[i] * value, 0);
  }
}
