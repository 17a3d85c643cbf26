import type { Model } from '../../model/types.ts';
import { MarginCounts } from '../../text/calibration-fit.ts';
import type { Calibration } from '../../text/calibration.ts';
import { ErrorSample } from '../../text/error-sample.ts';
import { type ErrorsLeft, errorsLeft } from '../../text/errors-left.ts';
import { countDecided, countSpans, isComplete, unknownGaps } from '../../text/gaps.ts';
import type { Workspace } from '../cache/workspace.ts';
import { errorSampleOf } from '../calibration/calibration.ts';
import { ENOUGH_GAPS, FULL_SAMPLE, randomGold } from '../calibration/random-gold.ts';
import { type Undecided, type UndecidedText, undecidedText } from './undecided.ts';

/** What the model in use would get wrong among the gaps that nobody has decided, in all splits. */
export interface Remaining extends ErrorsLeft {
  /** Undecided gaps. */
  gaps: number;
  /** The word F1 of the whole corpus if the model filled them, and what the ends of the interval come to. */
  f1: number;
  f1Low: number;
  f1High: number;
  /** The randomly drawn gold that the estimate rests on. Without `enough` of it, it is a rough guess. */
  sample: { sentences: number; gaps: number; errors: number; enough: boolean };
}

/** `Remaining`, with what a plan for the rest of the work is made from. */
export interface Estimate extends UndecidedText {
  remaining: Remaining;
  /** The errors before rounding. */
  errors: number;
  calibrationFor: (sentence: Undecided) => Calibration;
  /** The wrong gaps that cost one point of F1. */
  errorsPerPoint: number;
}

/** On text that it has learnt, a model errs about as often as its margins say. */
export const ON_LEARNT_TEXT: Calibration = { temperature: 1.2, floor: 0.00003 };

export function estimateRemaining(workspace: Workspace, model: Model): Estimate {
  const gold = [...workspace.gold.current().sentences.values()];
  const { sentences, scale } = undecidedText(workspace, model);
  const fresh = errorSampleOf(workspace.project, model);
  const analyse = workspace.memo.analyser(model);
  const learntGold = sentences.some(({ learnt }) => learnt)
    ? randomGold(gold, (text) => model.hasSeen(text), FULL_SAMPLE)
    : [];
  const known = new ErrorSample(learntGold, (text) => analyse(text, unknownGaps(text)), ON_LEARNT_TEXT);
  const sampleFor = ({ learnt }: Undecided) => (learnt ? known : fresh);

  const parts = [fresh, known].map((sample) => {
    const counts = new MarginCounts();
    for (const sentence of sentences) if (sampleFor(sentence) === sample) counts.add(sentence.analysis);
    return errorsLeft(sample.fit, counts, scale);
  });
  const [errors, low, high] = (['errors', 'low', 'high'] as const).map(
    (key) => parts[0][key] + parts[1][key],
  );

  const sum = (count: (sentence: Undecided) => number) =>
    scale * sentences.reduce((total, sentence) => total + count(sentence), 0);
  const words =
    gold.reduce((total, { gaps }) => total + (isComplete(gaps) ? countSpans(gaps) : 0), 0) +
    sum(({ analysis }) => countSpans(analysis.gaps));
  const errorsPerPoint = (2 * Math.max(1, words)) / 100 / fresh.wordsPerError;
  const f1With = (wrong: number) => Math.max(0, 100 - wrong / errorsPerPoint);
  // The gold that matters is that which is like most of the undecided text.
  const basis = parts[1].errors > parts[0].errors ? known : fresh;
  const remaining: Remaining = {
    errors: Math.round(errors),
    low: Math.floor(low),
    high: Math.ceil(high),
    gaps: Math.round(sum(({ decided }) => decided.length - countDecided(decided))),
    f1: f1With(errors),
    f1Low: f1With(high),
    f1High: f1With(low),
    sample: {
      sentences: basis.sentences,
      gaps: basis.gaps,
      errors: basis.errors,
      enough: basis.gaps >= ENOUGH_GAPS,
    },
  };
  return {
    remaining,
    errors,
    sentences,
    scale,
    errorsPerPoint,
    calibrationFor: (sentence) => sampleFor(sentence).calibration,
  };
}
