import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import type { Fix } from '../../../src/studio/search/fix.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import { type Cutting, placeMarks } from '../../../src/text/cutting.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import { change } from '../../api/query.ts';

/** Something that was done, and can be undone from where it is reported. */
export interface Step {
  text: () => string;
  entry: number | null;
}

/** Where a person is in the preview of a fix. */
export interface Bulk {
  query: Query;
  fix: Cutting;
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
