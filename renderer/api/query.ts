// The one cache of what the server knows. A screen says what it shows, and never when to ask again.
import { type Query, QueryClient, useQuery as useCachedQuery } from '@tanstack/vue-query';
import { useThrottleFn } from '@vueuse/core';
import { computed, type Ref } from 'vue';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { keysPaused } from '../typing.ts';
import { type Arguments, call, type InputOf, type OutputOf, type RouteName, viewpoint } from './client.ts';
import { isDisconnection, onStudioEvent } from './events.ts';

const REFRESH_EVERY_MS = 1000;
/** How long a refresh waits for a pause in the keys. */
const PATIENCE_MS = 3000;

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

let pause: Promise<void> | undefined;
const refreshInPause = () =>
  (pause ??= keysPaused(PATIENCE_MS).then(() => {
    pause = undefined;
    return refreshQueries();
  }));
const refreshSoon = useThrottleFn(refreshInPause, REFRESH_EVERY_MS, true);
onStudioEvent('stale', () => void refreshSoon());
// Changes may have been missed while the stream was closed.
onStudioEvent('project', () => void refreshQueries());

/** Calls a route that changes something. Whether it succeeds or fails, the screen is current when it settles. */
export const change = <Name extends RouteName>(
  name: Name,
  ...input: Arguments<Name>
): Promise<OutputOf<Name>> => call(name, ...input).finally(refreshQueries);

/** A failure is cached as an answer, so that it stays on screen while the question is asked again. */
interface Answer<Output> {
  output?: Output;
  failure?: Failure;
}

async function answerOf<Output>(
  loading: Promise<Output>,
  last: Answer<Output> = {},
): Promise<Answer<Output>> {
  try {
    return { output: await loading };
  } catch (error) {
    const failure = toFailure(error);
    // Another project has been opened, and the page is about to follow.
    if (failure.code === 'no-project') return last;
    // What was shown stays while the server is away, so that a form built on it stays too.
    return { failure, output: isDisconnection(failure) ? last.output : undefined };
  }
}

/**
 * Keeps what `load` gives current, for answers that take several calls. `input` is JSON, and null asks nothing.
 * While the answer to a new input is awaited, `data` is the earlier one and `loading` is set.
 * `data` may be there from the start, so a watcher of it must be immediate.
 */
export function useLoaded<Input, Output>(
  name: string,
  input: () => Input | null,
  load: (input: Input) => Promise<Output>,
  scope: Ref<string> = viewpoint,
) {
  const asked = computed(() => JSON.stringify(input()));
  const query = useCachedQuery<Answer<Output>>(() => {
    const [seenFrom, json] = [scope.value, asked.value];
    const queryKey = [seenFrom, name, json];
    return {
      queryKey,
      queryFn: () => answerOf(load(JSON.parse(json) as Input), cache.getQueryData(queryKey)),
      enabled: json !== 'null',
      shallow: true,
      placeholderData: (earlier, from) =>
        json !== 'null' && from?.queryKey[0] === seenFrom ? { output: earlier?.output } : undefined,
    };
  }, cache);
  return {
    data: computed(() => query.data.value?.output),
    failure: computed(() => query.data.value?.failure),
    loading: computed(() => query.isLoading.value || query.isPlaceholderData.value),
  };
}

/** Keeps a route's answer current through every change, wherever it was made. A null input asks nothing. */
export const useQuery = <Name extends RouteName>(
  name: Name,
  input: () => InputOf<Name> | null = () => ({}) as InputOf<Name>,
) => useLoaded(name, input, (value) => call(name, ...([value] as Arguments<Name>)));
