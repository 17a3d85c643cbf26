// How far fine-tuning may move a model: as far as the new gold shows it to be wrong.
import type { WithMargins } from '../../../text/calibration-fit.ts';
import { type Segmented, UNKNOWN } from '../../../text/gaps.ts';
import { sampleOf } from '../../core/examples.ts';

/** From this margin on a model is sure. Errors below it say little, since the queue picks those gaps. */
const SURE_MARGIN = 8;
/** Sure errors also gather around doubtful gaps, so each of those weighs as much as so many right ones. */
const DOUBTFUL_WEIGHT = 2;
/** The step size is 1 at this share of errors among sure gaps, which is about that of a neighbouring domain. */
const UNIT_RATE = 0.004;
/** Sure gaps that are taken to be right before any is seen. */
const BENEFIT_OF_DOUBT = 100;
/** Much gold bears larger steps even where the parent is good: 1 for so many errors, up to `most`. */
const BY_COUNT = { errors: 600, most: 3 };
/** Beyond these, a model either learns too little or only forgets more. */
const [LEAST, MOST] = [0.3, 8];

/**
 * The factor for fine-tuning's learning rates. It is in proportion to the share of errors where the parent was sure,
 * which is small on text like its own, and large on text of another age or standard.
 * @param share What part of all the gold this is. The smaller, the less it may sway the model.
 */
export function stepSizeFor(gold: Segmented[], analyse: (text: string) => WithMargins, share = 1): number {
  const sample = sampleOf(gold);
  const sure = { gaps: BENEFIT_OF_DOUBT, errors: 0, squares: 0 };
  let errors = 0;
  for (const { text, gaps } of sample) {
    const { gaps: found, margins } = analyse(text);
    let surprises = 0;
    for (let i = 0; i < gaps.length; i++) {
      if (gaps[i] === UNKNOWN || margins[i] === Infinity) continue;
      errors += +(gaps[i] !== found[i]);
      const isSure = margins[i] >= SURE_MARGIN;
      sure.gaps += isSure ? 1 : DOUBTFUL_WEIGHT;
      surprises += +(isSure && gaps[i] !== found[i]);
    }
    sure.errors += surprises;
    sure.squares += surprises ** 2;
  }
  // Less one standard error over sentences, so that one odd sentence counts for nothing, however wrong it is.
  const rate = (sure.errors - Math.sqrt(sure.squares)) / sure.gaps;
  const byCount = errors && Math.min(BY_COUNT.most, (errors * gold.length) / sample.length / BY_COUNT.errors);
  return Math.min(Math.max(1, MOST * share), Math.max(LEAST, rate / UNIT_RATE, byCount));
}
