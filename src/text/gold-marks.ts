// How a stretch of gaps is named on a screen or in a listing.
import { type Gaps, type Span, UNKNOWN } from './gaps.ts';
import { type GoldView, isGold, STATUS } from './gold.ts';

export type SpanState = 'disputed' | 'own' | 'ruled' | 'gold' | 'partial' | 'suggested';

/** What the gaps within and beside a span come to. It is gold only if all of them are. */
export function stateOfSpan(
  { status, annotated }: GoldView & { annotated: boolean },
  { start, end }: Span,
): SpanState {
  const gaps = [...status.slice(Math.max(0, start - 1), end)];
  if (gaps.includes(STATUS.disputed)) return 'disputed';
  // A ruling is drawn over the person's vote, so a span that holds one is not theirs.
  if (gaps.includes(STATUS.own) && !gaps.includes(STATUS.ruled)) return 'own';
  if (!annotated || !gaps.every(isGold)) return gaps.some(isGold) ? 'partial' : 'suggested';
  return gaps.includes(STATUS.ruled) ? 'ruled' : 'gold';
}

/** Whether a ruling within or beside a span goes against the person's own vote. */
export const isOverruled = ({ gold, own, status }: GoldView, { start, end }: Span): boolean =>
  [...status].some(
    (letter, i) =>
      i >= start - 1 && i < end && letter === STATUS.ruled && own[i] !== UNKNOWN && own[i] !== gold[i],
  );

/** Why a person's vote is not gold. */
export type Shortfall = 'overruled' | 'disputed' | 'withheld';

/** Why the gaps that `wanted` decides are not so in gold, once the person has voted for them. Null if they are. */
export function shortfallOf({ gold, status }: GoldView, wanted: Gaps): Shortfall | null {
  const short = [...status].filter((_, i) => wanted[i] !== UNKNOWN && wanted[i] !== gold[i]);
  if (!short.length) return null;
  if (short.includes(STATUS.ruled)) return 'overruled';
  return short.includes(STATUS.disputed) ? 'disputed' : 'withheld';
}
