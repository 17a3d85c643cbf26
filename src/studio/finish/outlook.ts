import type { Split } from '../../text/corpus.ts';
import type { HeldOutSplit } from '../calibration/random-gold.ts';

/**
 * `unsure`: there is too little random gold to say. `unrewarding`: the best questions left hardly find an error.
 * `complete`: no gap is undecided.
 */
export type Stage = 'unsure' | 'working' | 'unrewarding' | 'reached' | 'complete';

/** How far the work on cuts is from its end. */
export interface Outlook {
  /** The word F1 that the lead wants of the filled corpus. */
  target: number | null;
  /** Null, like the rest, where there is no model. */
  stage: Stage | null;
  /** The best questions that are left, a hundred at most, and the errors that they should find. */
  next: { questions: number; errors: number } | null;
  /** The work up to the target, unless that is met. There are no `hours` until the team has a pace. */
  toTarget: { questions: number; bySplit: Record<Split, number>; hours: number | null } | null;
  /** The sentences that dev and test still need before a score or an estimate can rest on them. */
  short: { split: HeldOutSplit; sentences: number }[];
}
