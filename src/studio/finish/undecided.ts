import type { Analysis, Model } from '../../model/types.ts';
import { activeAmong, lastSentenceId } from '../../project/sentences.ts';
import { type Split, SPLITS } from '../../text/corpus.ts';
import { type Gaps, hasDecided, isComplete, unknownGaps } from '../../text/gaps.ts';
import type { Workspace } from '../cache/workspace.ts';
import { filter, take } from '../queue/streams.ts';

/** A sentence with gaps that nobody has decided, as the model would fill it. */
export interface Undecided {
  split: Split;
  decided: Gaps;
  analysis: Analysis;
  /** Whether the model has learnt this very text elsewhere, as a starter has its corpora. */
  learnt: boolean;
}

export interface UndecidedText {
  sentences: Undecided[];
  /** How many of the project's sentences each of them stands for. */
  scale: number;
}

/** A sample of so many is off by a few percent, which is little beside the doubt about the calibration. */
const MOST_SENTENCES = 4000;
const CHUNK = 500;

const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);

/** The numbers from 1 to `last`. Steps of the golden ratio spread any first part of them evenly. */
function* evenly(last: number): Generator<number> {
  let step = Math.round(0.618034 * last);
  while (last && gcd(step, last) > 1) step++;
  for (let i = 0, at = 0; i < last; i++, at = (at + step) % last) yield at + 1;
}

/** The undecided text of all splits or, where there is much, an even sample of it. */
export function undecidedText({ project, gold, memo, sizes }: Workspace, model: Model): UndecidedText {
  const { sentences: annotated, tallies } = gold.current();
  const count = SPLITS.reduce((sum, split) => sum + sizes().sentences[split] - tallies[split].complete, 0);
  const ids = filter(evenly(lastSentenceId(project)), (id) => !isComplete(annotated.get(id)?.gaps ?? '?'));
  const analyse = memo.analyser(model);
  const sentences: Undecided[] = [];
  const wanted = Math.min(count, MOST_SENTENCES);
  for (let chunk; sentences.length < wanted && (chunk = take(ids, CHUNK)).length;) {
    for (const { id, text, split } of activeAmong(project, chunk)) {
      const decided = annotated.get(id)?.gaps ?? unknownGaps(text);
      // Of a sentence that was answered in part, a model has learnt only that part.
      const learnt = !hasDecided(decided) && model.hasSeen(text);
      sentences.push({ split, decided, analysis: analyse(text, decided), learnt });
    }
  }
  return { sentences, scale: sentences.length ? count / sentences.length : 1 };
}
