import { type CalibrationFit, DISPERSION, type MarginCounts } from './calibration-fit.ts';

/** A number of wrong gaps, with a 90% interval. */
export interface ErrorsLeft {
  errors: number;
  low: number;
  high: number;
}

/** The normal distribution's 95th percentile. */
const Z = 1.645;
/** No curve of two parameters fits exactly, however much gold there is. On the benchmarks it is off by about this share. */
const MISFIT = 0.08;

/**
 * How many of some gaps a model gets wrong. The interval joins the doubt about the calibration with the luck of the
 * gaps themselves.
 * @param scale How many gaps each of those counted stands for.
 */
export function errorsLeft(fit: CalibrationFit, counts: MarginCounts, scale = 1): ErrorsLeft {
  const { errors, spread } = fit.expectedErrors(counts);
  const factor = Math.exp(Z * Math.hypot(spread, MISFIT));
  const luck = Z * Math.sqrt(DISPERSION * errors);
  return {
    errors: scale * errors,
    low: scale * Math.max(0, errors - Math.hypot(errors - errors / factor, luck)),
    high: scale * Math.min(counts.totalGaps, errors + Math.hypot(errors * factor - errors, luck)),
  };
}
