import { CalibrationFit, MarginCounts, type WithMargins } from './calibration-fit.ts';
import type { Calibration } from './calibration.ts';
import { isComplete, type Segmented } from './gaps.ts';
import { countWords } from './score.ts';

/** A lone wrong gap spoils three words, of gold and output together, and gaps in a run share theirs. */
const USUAL = { wordsPerError: 2.7, errors: 20 };

/** A model's errors on some gold that it has not learnt, and the calibration that they lead to. */
export class ErrorSample {
  readonly sentences: number;
  readonly gaps: number;
  readonly errors: number;
  /** How many words, of gold and output together, one wrong gap spoils. */
  readonly wordsPerError: number;
  readonly fit: CalibrationFit;
  readonly calibration: Calibration;

  /** @param prior What was believed of the model before. */
  constructor(gold: readonly Segmented[], analyse: (text: string) => WithMargins, prior?: Calibration) {
    const counts = new MarginCounts();
    let spoilt = USUAL.wordsPerError * USUAL.errors;
    let spoiling = USUAL.errors;
    for (const { text, gaps } of gold) {
      const analysis = analyse(text);
      const errors = counts.add(analysis, gaps);
      if (!errors || !isComplete(gaps)) continue;
      const words = countWords(gaps, analysis.gaps);
      spoilt += words.gold + words.system - 2 * words.correct;
      spoiling += errors;
    }
    this.sentences = gold.length;
    this.gaps = counts.totalGaps;
    this.errors = counts.totalErrors;
    this.wordsPerError = spoilt / spoiling;
    this.fit = new CalibrationFit(counts, prior);
    this.calibration = prior && !this.gaps ? prior : this.fit.calibration;
  }
}
