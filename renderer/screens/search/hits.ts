import { onScopeDispose, shallowRef, watch } from 'vue';
import type { Page } from '../../../src/studio/search/concordance.ts';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Query } from '../../../src/studio/search/query.ts';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { call } from '../../api/client.ts';

/** The first page only fills the window, since drawing hits takes longer than finding them. */
const FIRST_PAGE = 20;
const PAGE = 60;
const MOST_AT_ONCE = 1000;

/** The hits of a query. A page that comes back short is followed by another until there are enough. */
export function useHits(query: () => Query | null) {
  const found = shallowRef<Page>();
  const failure = shallowRef<Failure>();
  const loading = shallowRef(false);
  let latest = 0;

  async function fill(hits: Excerpt[], from: number, wanted: number, again = false): Promise<void> {
    const [mine, asked] = [++latest, query()];
    [loading.value, failure.value] = [!!asked, undefined];
    if (!asked) return void (found.value = undefined);
    try {
      for (let more = true; more;) {
        const count = Math.min(MOST_AT_ONCE, wanted - hits.length);
        const page = await call('search/find', { query: asked, from, count, again });
        if (mine !== latest) return;
        hits = [...hits, ...page.hits];
        more = !!page.next && hits.length < wanted;
        if (!more || !again) found.value = { ...page, hits };
        from = page.next?.from ?? 0;
      }
    } catch (error) {
      if (mine !== latest) return;
      [found.value, failure.value] = [undefined, toFailure(error)];
    }
    loading.value = false;
  }

  const search = () => fill([], 0, FIRST_PAGE);
  const refresh = () => fill([], 0, Math.max(FIRST_PAGE, found.value?.hits.length ?? 0), true);
  async function more(): Promise<void> {
    const { hits = [], next } = found.value ?? {};
    if (next && !loading.value) await fill(hits, next.from, hits.length + PAGE);
  }

  watch(() => JSON.stringify(query()), search, { immediate: true });
  onScopeDispose(() => latest++);
  return { found, failure, loading, search, refresh, more };
}
