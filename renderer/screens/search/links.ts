import type { LocationQuery, RouteLocationRaw } from 'vue-router';
import type { Query } from '../../../src/studio/search/query.ts';

export const searchLink = (text: string, rest: Partial<Omit<Query, 'text'>> = {}): RouteLocationRaw => ({
  path: '/search',
  query: { text, ...rest },
});

/** `offset` counts the code points before the cursor. */
export const editorLink = (sentence: number, offset: number, tags = false): RouteLocationRaw => ({
  path: '/annotate',
  query: { sentence, offset: Math.max(1, offset), ...(tags && { tags: 1 }) },
});

/** The first of each is the default. */
export const CHOICES = {
  mode: ['string', 'cut', 'regex'],
  within: ['all', 'gold', 'suggested'],
  order: ['gold', 'left', 'right'],
} as const satisfies { [Key in Exclude<keyof Query, 'text'>]: readonly Query[Key][] };

/** The query that an address holds. */
export function queryIn({ text, mode, within, order }: LocationQuery): Query {
  const among = <Value>(values: readonly Value[], given: unknown) =>
    values.find((value) => value === given) ?? values[0];
  return {
    text: typeof text === 'string' ? text : '',
    mode: among(CHOICES.mode, mode),
    within: among(CHOICES.within, within),
    order: among(CHOICES.order, order),
  };
}
