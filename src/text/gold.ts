import { type Gaps, mapGaps, overlay, UNKNOWN } from './gaps.ts';

export type LayerKind = 'ruling' | 'annotator' | 'imported' | 'suggestion';

/** What one layer says of a sentence's gaps. */
export interface Vote {
  kind: LayerKind;
  /** Set for the kind `annotator`. */
  annotator: number | null;
  gaps: Gaps;
}

/** Lays votes over one another, the last on top. Null when there are none. */
export const stack = (votes: readonly Vote[]): Gaps | null =>
  votes.reduce<Gaps | null>((under, { gaps }) => (under === null ? gaps : overlay(gaps, under)), null);

export const votesOfKind = <V extends Vote>(votes: readonly V[], kind: LayerKind): V[] =>
  votes.filter((vote) => vote.kind === kind);

/** What each annotator has decided. `votes` come weakest first, here and below. */
export function decisionsByAnnotator(votes: readonly Vote[]): Map<number, Gaps> {
  const decisions = new Map<number, Gaps>();
  for (const { annotator, gaps } of votes) {
    if (annotator !== null) decisions.set(annotator, overlay(gaps, decisions.get(annotator) ?? gaps));
  }
  return decisions;
}

/**
 * A gap's gold is the lead's ruling, else what all annotators who decided it agree on, else the imported gold.
 * A disputed gap is unknown. Null when there are only suggestions, or nothing.
 */
export function goldOf(votes: readonly Vote[]): Gaps | null {
  const counted = votes.filter((vote) => vote.kind !== 'suggestion');
  if (counted.length <= 1) return counted[0]?.gaps ?? null;
  const ruling = stack(votesOfKind(counted, 'ruling'));
  const imported = stack(votesOfKind(counted, 'imported'));
  const people = [...decisionsByAnnotator(counted).values()];
  const agreed = mapGaps(counted[0].gaps, (_, i) => {
    const said = people.map((gaps) => gaps[i]).filter((gap) => gap !== UNKNOWN);
    if (!said.length) return imported?.[i] ?? UNKNOWN;
    return said.every((gap) => gap === said[0]) ? said[0] : UNKNOWN;
  });
  return ruling === null ? agreed : overlay(ruling, agreed);
}
