// Intl.Segmenter is quadratic on Node 20, and its answers vary with the runtime's ICU.
import { graphemeSegments } from 'unicode-segmenter/grapheme';
import { type Gaps, lengthOf, mapGaps, UNKNOWN } from './gaps.ts';

/** Anything outside the blocks of everyday Japanese and Western text whose characters never combine. */
const MAY_COMBINE =
  /[^\t\x20-\u02ff\u0370-\u0482\u2010-\u20cf\u2100-\u2bff\u3000-\u3029\u3030-\u3098\u309b-\u9fff\uf900-\ufaff\uff00-\uff9d\uffe0-\uffee]/;

export const mayCombine = (text: string): boolean => MAY_COMBINE.test(text);

/** The gaps that lie inside a grapheme, in order. Neither the model nor the editor cuts there. */
export function graphemeGaps(text: string): number[] {
  if (!mayCombine(text)) return [];
  const inside: number[] = [];
  let start = 0;
  for (const { segment } of graphemeSegments(text)) {
    const end = start + lengthOf(segment);
    for (let gap = start; gap < end - 1; gap++) inside.push(gap);
    start = end;
  }
  return inside;
}

/** Forgets what was said of gaps inside graphemes: an imported cut there is unknown to training. */
export function withoutGraphemeGaps(text: string, gaps: Gaps): Gaps {
  const inside = new Set(graphemeGaps(text));
  return inside.size ? mapGaps(gaps, (gap, i) => (inside.has(i) ? UNKNOWN : gap)) : gaps;
}

/** Whether a space is part of a longer grapheme, as when it bears a combining mark. */
export function hasJoinedSpace(text: string): boolean {
  if (!text.includes(' ') || !mayCombine(text)) return false;
  for (const { segment } of graphemeSegments(text))
    if (segment.length > 1 && segment.includes(' ')) return true;
  return false;
}
