import { type Calibration, errorProbability } from '../../text/calibration.ts';
import { bySplit, type Split } from '../../text/corpus.ts';
import { wordsAround } from '../../text/cutting.ts';
import { OVERHEAD } from '../queue/select.ts';
import type { Estimate } from './remaining.ts';
import type { Undecided } from './undecided.ts';

/** A question that could be asked, with the errors that it should find and the gaps that it has a person read. */
interface Step {
  split: Split;
  errors: number;
  gaps: number;
}

/** Some work, best questions first. */
export interface Work {
  /** In train a question is a doubtful word. In dev and test it is a whole sentence. */
  questions: Record<Split, number>;
  errors: number;
}

/** A gap with a margin above this many temperatures is no more doubtful than any other, and gets no question. */
const DOUBTFUL = 5;

/** The word queue's questions about a train sentence, and then one for all the rest of it. */
function stepsOf({ split, analysis: { gaps, margins } }: Undecided, calibration: Calibration): Step[] {
  const isOpen = Array.from(margins, Number.isFinite);
  const ask = (start: number, end: number): Step => {
    const step = { split, errors: 0, gaps: 0 };
    for (let i = Math.max(0, start); i < Math.min(end, margins.length); i++) {
      if (!isOpen[i]) continue;
      isOpen[i] = false;
      step.errors += errorProbability(margins[i], calibration);
      step.gaps++;
    }
    return step;
  };
  const steps: Step[] = [];
  const doubtful = [...margins.keys()].filter((gap) => margins[gap] < DOUBTFUL * calibration.temperature);
  for (const gap of split === 'train' ? doubtful.sort((a, b) => margins[a] - margins[b]) : []) {
    if (!isOpen[gap]) continue;
    const { start, end } = wordsAround(gaps, gap);
    steps.push(ask(start - 1, end));
  }
  return [...steps, ask(0, margins.length)].filter((step) => step.gaps);
}

/** Dev and test are asked in random order, so each of their sentences promises as much as any other. */
function evenOut(steps: Step[]): void {
  const mean = (key: 'errors' | 'gaps') => steps.reduce((sum, step) => sum + step[key], 0) / steps.length;
  const even = { errors: mean('errors'), gaps: mean('gaps') };
  for (const step of steps) Object.assign(step, even);
}

/** What the rest of the work should find, if the model learns no more from it. */
export class Plan {
  private readonly steps: Step[];
  private readonly scale: number;

  constructor({ sentences, scale, calibrationFor, errors: expected }: Estimate) {
    const steps = sentences.flatMap((sentence) => stepsOf(sentence, calibrationFor(sentence)));
    evenOut(steps.filter(({ split }) => split !== 'train'));
    // They add up to the estimate, which rests on all likely calibrations and not only on the likeliest.
    const total = scale * steps.reduce((sum, { errors }) => sum + errors, 0);
    for (const step of steps) step.errors *= expected / total;
    const worth = ({ errors, gaps }: Step) => errors / (gaps + OVERHEAD);
    this.steps = steps.sort((a, b) => worth(b) - worth(a));
    this.scale = scale;
  }

  /** The work up to so many errors found or questions asked, or all of it. */
  until({ errors = Infinity, questions = Infinity }: { errors?: number; questions?: number }): Work {
    const asked = { train: 0, dev: 0, test: 0 };
    let found = 0;
    for (const step of this.steps) {
      const left = questions - asked.train - asked.dev - asked.test;
      const times = Math.min(this.scale, left, found < errors ? (errors - found) / step.errors : 0);
      asked[step.split] += times;
      found += times * step.errors;
      if (times < this.scale) break;
    }
    return { questions: bySplit((split) => Math.ceil(asked[split] - 1e-6) || 0), errors: found };
  }
}
