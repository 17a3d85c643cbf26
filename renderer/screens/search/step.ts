import type { Fix, Skipped } from '../../../src/studio/search/fix.ts';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import { type Cutting, placeMarks } from '../../../src/text/cutting.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import { call } from '../../api/client.ts';
import { t } from './messages.ts';

/** Something that was just done, and can be undone from where it is reported. */
export interface Step {
  text: () => string;
  entry: number | null;
  skipped?: Skipped[];
}

export const withFix = <E extends Excerpt>(excerpt: E, marks: Cutting['marks']): E & { fixed: Gaps } => ({
  ...excerpt,
  fixed: placeMarks(marks, excerpt.start - excerpt.from, excerpt.shown.length),
});

export async function applyFixes(hits: Fix[]): Promise<Step> {
  const fixes = hits.map(({ sentence, from, decided, fixed }) => ({ sentence, from, decided, fixed }));
  const { entry, fixed, skipped } = await call('search/fix', { fixes });
  return { entry, skipped, text: () => t('fix.done', { n: fixed }) };
}
