import type { LocationQuery } from 'vue-router';
import type { Query } from '../../../src/studio/search/query.ts';

/** The first of each is the default. */
export const CHOICES = {
  mode: ['string', 'cut', 'regex', 'fields'],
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

export const isSame = (a: Query, b?: Query): boolean =>
  a.text === b?.text && a.mode === b.mode && a.within === b.within && a.order === b.order;
