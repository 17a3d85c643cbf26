import type { Analysis } from '../../model/types.ts';
import {
  CUT,
  type Gaps,
  JOINED,
  mapGaps,
  overlay,
  type Segmented,
  slicer,
  type Span,
  UNKNOWN,
} from '../../text/gaps.ts';
import { graphemeGaps } from '../../text/graphemes.ts';
import { type Variant, type Variations, weigh } from './variation.ts';

/** A gap whose gold is likely to be wrong, within the words that a correction would change. */
export interface Doubt extends Span {
  gap: number;
  /** What gold says of the gap. */
  gold: string;
  /** The gaps within the span as they would be after the correction. */
  proposed: Gaps;
  /** Roughly the log odds against gold. */
  score: number;
  /** How surely a model that never saw the sentence decides the gap otherwise. Null unless it confidently does. */
  margin: number | null;
  /** Set where gold cuts the string in more than one way, and this way is not the commonest alone. */
  variation: (Segmented & { start: number; variants: Variant[] }) | null;
}

// Set on errors planted in KWDLC; docs/benchmarks.md reports other corpora.
const CONFIDENT = 4;
const PRECEDENT_WEIGHT = 2;
const SMOOTHING = 0.5;
/** Margins are all but certain well before this, and infinite where the model has no choice. */
const MOST_MARGIN = 30;
const REACH = 12;

/** The stretch around a gap that two segmentations cut differently, up to the nearest cuts that they share. */
function disputedSpan(ours: Gaps, theirs: Gaps, gap: number): Span {
  const isShared = (i: number) => i < 0 || i >= ours.length || (ours[i] === CUT && theirs[i] === CUT);
  let [before, after] = [gap - 1, gap + 1];
  while (!isShared(before) && gap - before < REACH) before--;
  while (!isShared(after) && after - gap < REACH) after++;
  return { start: before + 1, end: after + 1 };
}

type Correction = Span & Pick<Doubt, 'proposed'>;

/** The model's cuts, wherever gold is decided and the model had a choice. */
function byModel(gold: Gaps, { gaps, margins }: Analysis, { start, end }: Span): Correction {
  const proposed = mapGaps(gold.slice(start, end - 1), (mark, i) =>
    mark === UNKNOWN || !Number.isFinite(margins[start + i]) ? mark : gaps[start + i],
  );
  return { start, end, proposed };
}

/** Another spelling's cuts may fall inside a grapheme of this one. */
const byPrecedent = (words: Span, rival: Variant, inside: Set<number>): Correction => ({
  ...words,
  proposed: mapGaps(rival.gaps, (mark, i) => (inside.has(words.start + i) ? JOINED : mark)),
});

/** What precedent and the model's `analysis` have against a sentence's gold, most suspect first. */
export function doubtsOf(sentence: Segmented, variations: Variations, analysis?: Analysis): Doubt[] {
  const { text, gaps } = sentence;
  const variationAt = variations.within(sentence);
  const inside = new Set(graphemeGaps(text));
  const filled = analysis ? overlay(gaps, analysis.gaps) : gaps;
  const doubts: Doubt[] = [];
  for (let gap = 0; gap < gaps.length; gap++) {
    const gold = gaps[gap];
    if (gold === UNKNOWN || inside.has(gap)) continue;
    const { variants, ...words } = variationAt(gap);
    const { alike, against } = weigh(variants, gap - words.start, gold);
    const heard = analysis && Number.isFinite(analysis.margins[gap]);
    const margin = heard
      ? Math.min(MOST_MARGIN, analysis.margins[gap]) * (analysis.gaps[gap] === gold ? -1 : 1)
      : 0;
    const score = margin + PRECEDENT_WEIGHT * Math.log((against + SMOOTHING) / (alike + SMOOTHING));
    const disputed = margin >= CONFIDENT && score > 0;
    if (!disputed && against <= alike) continue;

    const correction = disputed
      ? byModel(gaps, analysis!, disputedSpan(filled, analysis!.gaps, gap))
      : byPrecedent(
          words,
          variants.find((variant) => variant.gaps[gap - words.start] !== gold)!,
          inside,
        );
    const own = { text: slicer(text)(words), gaps: gaps.slice(words.start, words.end - 1) };
    doubts.push({
      gap,
      gold,
      ...correction,
      score: round(score),
      margin: disputed ? round(margin) : null,
      variation: against > alike ? { ...own, start: words.start, variants } : null,
    });
  }
  // A moved cut is two wrong gaps and one error.
  const kept: Doubt[] = [];
  for (const doubt of doubts.sort((a, b) => b.score - a.score))
    if (!kept.some((other) => changes(other, doubt))) kept.push(doubt);
  return kept;
}

export const round = (number: number) => Math.round(100 * number) / 100;

/** Whether a doubt's correction turns a gap that is now `gold`. */
export const changes = ({ start, proposed }: Doubt, { gap, gold }: Pick<Doubt, 'gap' | 'gold'>): boolean =>
  (proposed[gap - start] ?? gold) !== gold;
