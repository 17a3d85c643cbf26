// How the kernel decided each word of a text, in the layout of its units/reports.ts.
import { UNIT_FLAGS, type WordAttributes } from '../../text/corpus.ts';
import type { Kernel } from '../kernel.ts';

/** The places of a report's numbers. */
export const REPORT = { start: 0, units: 1, states: 2, fitting: 3, longUnitKey: 4, uposKey: 5, margins: 6 };
/** Where each kind of feature starts and ends. */
export const FEATURES = { flags: [11, 50], longUnitPos: [50, 61], upos: [61, 72] } as const;
export const REPORT_LENGTH = FEATURES.upos[1];

export const FLAG_VALUES = [undefined, 'I', 'B'];

const packFlags = (word: WordAttributes): number =>
  UNIT_FLAGS.reduce((bits, flag, i) => bits | (Math.max(0, FLAG_VALUES.indexOf(word[flag])) << (2 * i)), 0);

/**
 * Has the kernel keep the `known` flags while `run` analyses a text of at most `length` code points.
 * The reports are valid until the kernel is next used.
 */
export function withReports<Result>(
  kernel: Kernel,
  length: number,
  known: readonly WordAttributes[],
  run: () => Result,
): { result: Result; reports: Int32Array } {
  const { view } = kernel.regionAt(Int32Array, kernel.run.startUnitReports(length), 2 * length);
  for (const word of known) {
    view[2 * word.start] = word.end;
    view[2 * word.start + 1] = packFlags(word);
  }
  let result: Result;
  let count: number;
  try {
    result = run();
  } finally {
    count = kernel.run.endUnitReports();
  }
  return {
    result,
    reports: kernel.regionAt(Int32Array, kernel.run.unitReportsAt(), count * REPORT_LENGTH).view,
  };
}
