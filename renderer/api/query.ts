import { useThrottleFn } from '@vueuse/core';
import { computed, shallowRef, watch } from 'vue';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { type InputOf, type OutputOf, post, type RouteName } from './client.ts';
import { connection, type EventType, onStudioEvent } from './events.ts';

const REFRESH_EVERY_MS = 1000;

/**
 * Keeps a route's answer current: it is asked again when `input` changes, and after the events in `refreshOn`.
 * One call is under way at a time, and an answer to an older input is dropped. A null input asks nothing.
 */
export function useQuery<Name extends RouteName>(
  name: Name,
  input: () => InputOf<Name> | null = () => ({}) as InputOf<Name>,
  refreshOn: EventType[] = [],
) {
  const data = shallowRef<OutputOf<Name>>();
  const failure = shallowRef<Failure>();
  const loading = shallowRef(false);
  const body = computed(() => JSON.stringify(input()));
  let wanted = false;
  let running = Promise.resolve();

  async function drain(): Promise<void> {
    loading.value = true;
    while (wanted) {
      wanted = false;
      const asked = body.value;
      try {
        const output = await (asked === 'null' ? undefined : post<OutputOf<Name>>(name, asked));
        if (asked === body.value) [data.value, failure.value] = [output, undefined];
      } catch (error) {
        if (asked === body.value) [data.value, failure.value] = [undefined, toFailure(error)];
      }
    }
    loading.value = false;
  }

  function refresh(): Promise<void> {
    wanted = true;
    return loading.value ? running : (running = drain());
  }

  watch(body, refresh, { immediate: true });
  watch(connection, (now) => now === 'online' && refresh());
  const refreshSoon = useThrottleFn(refresh, REFRESH_EVERY_MS, true);
  for (const type of refreshOn) onStudioEvent(type, () => void refreshSoon());
  return { data, failure, loading, refresh };
}
