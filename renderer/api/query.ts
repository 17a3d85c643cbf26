// The one cache of what the server knows. A screen says what it shows, and never when to ask again.
import { type Query, QueryClient, useQuery as useCachedQuery } from '@tanstack/vue-query';
import { useThrottleFn } from '@vueuse/core';
import { computed } from 'vue';
import { toFailure } from '../../src/text/message.ts';
import { type Arguments, call, type InputOf, type OutputOf, type RouteName, viewpoint } from './client.ts';
import { onStudioEvent } from './events.ts';

const REFRESH_EVERY_MS = 1000;

// An answer holds until the server says otherwise, and is forgotten once no screen shows it.
const cache = new QueryClient({
  defaultOptions: { queries: { staleTime: Infinity, gcTime: 0, retry: false, networkMode: 'always' } },
});

/** An answer that is under way may predate the change. It is awaited, since restarting it could starve a slow one. */
async function renew({ state, promise, queryKey }: Query): Promise<void> {
  if (state.fetchStatus === 'fetching') await promise?.catch(() => {});
  const query = cache.getQueryCache().find({ queryKey });
  if (query?.isActive()) await query.fetch().catch(() => {});
  else query?.invalidate();
}

/** Asks again for all that is on screen. It resolves once the answers that were shown have been replaced. */
export async function refreshQueries(): Promise<void> {
  const queries = cache.getQueryCache().getAll();
  for (const query of queries) if (query.state.status === 'pending') void renew(query);
  await Promise.all(queries.filter(({ state }) => state.status !== 'pending').map(renew));
}

const refreshSoon = useThrottleFn(refreshQueries, REFRESH_EVERY_MS, true);
onStudioEvent('stale', () => void refreshSoon());
// Changes may have been missed while the stream was closed.
onStudioEvent('project', () => void refreshSoon());

/** Calls a route that changes something. Whether it succeeds or fails, the screen is current when it settles. */
export const change = <Name extends RouteName>(
  name: Name,
  ...input: Arguments<Name>
): Promise<OutputOf<Name>> => call(name, ...input).finally(refreshQueries);

/**
 * Keeps what `load` gives current, for answers that take several calls. `input` is JSON, and null asks nothing.
 * While the answer to a new input is awaited, `data` is the earlier one and `loading` is set.
 */
export function useLoaded<Input, Output>(
  name: string,
  input: () => Input | null,
  load: (input: Input) => Promise<Output>,
) {
  const asked = computed(() => JSON.stringify(input()));
  const query = useCachedQuery<{ output: Output }>(() => {
    const [seenFrom, json] = [viewpoint.value, asked.value];
    return {
      queryKey: [seenFrom, name, json],
      // The cache takes no undefined for an answer.
      queryFn: async () => ({ output: await load(JSON.parse(json) as Input) }),
      enabled: json !== 'null',
      shallow: true,
      placeholderData: (earlier, from) =>
        json !== 'null' && from?.queryKey[0] === seenFrom ? earlier : undefined,
    };
  }, cache);
  const failure = computed(() => (query.error.value ? toFailure(query.error.value) : undefined));
  return {
    /** It stays while the server is away, so that a form built on it stays too. */
    data: computed(() =>
      failure.value && failure.value.code !== 'offline' ? undefined : query.data.value?.output,
    ),
    failure,
    loading: computed(() => query.isLoading.value || query.isPlaceholderData.value),
  };
}

/** Keeps a route's answer current through every change, wherever it was made. A null input asks nothing. */
export const useQuery = <Name extends RouteName>(
  name: Name,
  input: () => InputOf<Name> | null = () => ({}) as InputOf<Name>,
) => useLoaded(name, input, (value) => call(name, ...([value] as Arguments<Name>)));
