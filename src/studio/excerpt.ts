import { labelOf, type Sentence } from '../project/sentences.ts';
import type { Split } from '../text/corpus.ts';
import { type Gaps, lengthOf, slicer, type Span } from '../text/gaps.ts';
import { decidedIn, type GoldView } from '../text/gold.ts';
import { graphemeGaps } from '../text/graphemes.ts';
import { KiremeError } from '../text/message.ts';

/** A stretch of a sentence in its context. `start` and `end` count from the start of the sentence. */
export interface Excerpt extends Span, GoldView {
  sentence: number;
  label: string;
  split: Split;
  /** Where `text` starts in the sentence. */
  from: number;
  text: string;
  /** Whether the sentence goes on after `text`. */
  continues: boolean;
  /** Whether the sentence is among those with gold. Nothing else tells, if it is one character and so has no gap. */
  annotated: boolean;
  /** Gold, and the person's own vote where there is none. `status` tells them apart. */
  decided: Gaps;
  /** What is decided, and the suggestion elsewhere. */
  shown: Gaps;
}

const CONTEXT = 20;

/** Gives a function that widens a span of `text` to whole graphemes. */
export function widener(text: string): (span: Span) => Span {
  const inside = new Set(graphemeGaps(text));
  return ({ start, end }) => {
    while (inside.has(start - 1)) start--;
    while (inside.has(end - 1)) end++;
    return { start, end };
  };
}

export function excerpter(
  sentence: Sentence,
  view: GoldView,
  shown = decidedIn(view),
  annotated = true,
): (span: Span) => Excerpt {
  const decided = decidedIn(view);
  const [slice, widen] = [slicer(sentence.text), widener(sentence.text)];
  return ({ start, end }) => {
    const { start: from, end: to } = widen({
      start: Math.max(0, start - CONTEXT),
      end: Math.min(decided.length + 1, end + CONTEXT),
    });
    return {
      sentence: sentence.id,
      label: labelOf(sentence),
      split: sentence.split,
      start,
      end,
      from,
      text: slice({ start: from, end: to }),
      continues: to <= decided.length,
      annotated,
      gold: view.gold.slice(from, to - 1),
      own: view.own.slice(from, to - 1),
      status: view.status.slice(from, to - 1),
      decided: decided.slice(from, to - 1),
      shown: shown.slice(from, to - 1),
    };
  };
}

/** Refuses gaps from a screen that shows another text, and a cursor that is on none of them. */
export function checkFit(text: string, gaps: Gaps, cursor = -1): void {
  if (gaps.length === lengthOf(text) - 1 && cursor < gaps.length) return;
  throw new KiremeError({
    en: 'These gaps do not fit the sentence. Open it again.',
    ja: '切れ目がこの文と合いません。文を開き直してください。',
  });
}
