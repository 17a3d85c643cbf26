import { computed, onScopeDispose, shallowRef, watch } from 'vue';
import type { Page } from '../../../src/studio/search/concordance.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import { call } from '../../api/client.ts';
import { useLoaded } from '../../api/query.ts';
import { usePlace } from '../../place.ts';
import { isSame } from './query.ts';

/** The first page only fills the window, since drawing hits takes longer than finding them. */
const FIRST_PAGE = 20;
const PAGE = 60;
const MOST_AT_ONCE = 1000;
/** Where the model must analyse each sentence first, pages come back short. After this long, what there is is shown. */
const PATIENCE_MS = 40;

interface Asked {
  query: Query;
  /** How many hits to list. */
  count: number;
  /** When Search was last pressed. Only a new search moves hits from their places. */
  round: number;
  /** The candidates that have been shown already must be gone through again. */
  reach: number;
}

/** It goes on past `reach` for as long again as it took to get there, so a long search takes twice its time at most. */
async function load({ query, count, round, reach }: Asked, isWanted: () => boolean): Promise<Page> {
  const began = performance.now();
  const hits: Page['hits'] = [];
  for (let [from, patience] = [0, PATIENCE_MS]; ;) {
    const page = await call('search/find', {
      query,
      from,
      round,
      count: Math.min(MOST_AT_ONCE, count - hits.length),
    });
    hits.push(...page.hits);
    from = page.next?.from ?? 0;
    const spent = performance.now() - began;
    if (from <= reach) patience = PATIENCE_MS + 2 * spent;
    if (!page.next || hits.length >= count || spent > patience || !isWanted()) return { ...page, hits };
  }
}

/** The hits of a query, as far as the person has scrolled. */
export function useHits(query: () => Query | null) {
  const place = usePlace<Asked>('search.hits');
  const left = shallowRef(false);
  const start = (asked: Query, round = 0): Asked => ({ query: asked, count: FIRST_PAGE, round, reach: 0 });
  const asked = computed(() => {
    const now = query();
    if (!now || left.value) return null;
    return isSame(now, place.value?.query) ? place.value! : start(now);
  });
  const {
    data: found,
    failure,
    loading,
  } = useLoaded(
    'search/find',
    () => asked.value,
    (input) => load(input, () => isSame(input.query, asked.value?.query)),
  );
  onScopeDispose(() => (left.value = true));

  function goOn(count: number): void {
    const next = found.value?.next;
    if (next && asked.value && !loading.value) place.value = { ...asked.value, count, reach: next.from };
  }
  watch([found, loading], () => {
    if (found.value && asked.value && found.value.hits.length < asked.value.count) goOn(asked.value.count);
  });
  const more = () => goOn((found.value?.hits.length ?? 0) + PAGE);
  const search = (now: Query) => void (place.value = start(now, Date.now()));
  return { found, failure, loading, search, more };
}
