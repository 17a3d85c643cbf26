import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import type { Fix } from '../../../src/studio/search/fix.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import type { Retagging } from '../../../src/studio/search/retag-preview.ts';
import type { Retag } from '../../../src/studio/search/retag.ts';
import type { WordHit } from '../../../src/studio/search/word-reader.ts';
import { type Cutting, placeMarks } from '../../../src/text/cutting.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import { drawnFields, withoutSpan } from '../../../src/text/gold-fields.ts';
import { change } from '../../api/query.ts';

/** Something that was done, and can be undone from where it is reported. */
export interface Step {
  text: () => string;
  entry: number | null;
}

/** Where a person is in the preview of a fix of cuts, or of a retagging. */
export interface Bulk {
  query: Query;
  change: Cutting | Retagging;
  /** By `keyOf`. */
  unticked: Set<string>;
  /** The first hit of the page. */
  first: number;
}

export const keyOf = ({ sentence, start, end }: Excerpt): string => `${sentence}:${start}:${end}`;

export const withFix = <E extends Excerpt>(excerpt: E, marks: Cutting['marks']): E & { fixed: Gaps } => ({
  ...excerpt,
  fixed: placeMarks(marks, excerpt.start - excerpt.from, excerpt.shown.length),
});

export const applyFixes = (hits: Fix[]): Promise<Fixed> =>
  change('search/fix', {
    fixes: hits.map(({ sentence, from, decided, fixed }) => ({ sentence, from, decided, fixed })),
  });

export function retagOf({ sentence, words }: WordHit, { word, fields }: Retagging): Retag {
  const { start, end, verdicts } = words[word];
  return {
    sentence,
    start,
    end,
    fields,
    seen: withoutSpan<string>(drawnFields([{ start, end, ...verdicts }])[0]),
  };
}

export const applyRetags = (retags: Retag[]): Promise<Fixed> => change('search/retag', { retags });
