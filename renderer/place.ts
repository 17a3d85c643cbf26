// Where a person is on a screen. It survives a reload, Back, and a visit to another screen.
import { useEventListener } from '@vueuse/core';
import { computed, type Directive, type Ref, ref, watch, type WritableComputedRef } from 'vue';
import { type LocationQueryRaw, useRoute, useRouter } from 'vue-router';
import { viewpoint } from './api/client.ts';

const storageKey = (name: string) => `${viewpoint.value} ${name}`;

const spell = (value: unknown): string =>
  JSON.stringify({ value }, (_, part: unknown) => (part instanceof Set ? { $set: [...part] } : part));

function recall<Value>(key: string, initial: string): Value {
  const revive = (_: string, part: { $set?: unknown[] } | null) => (part?.$set ? new Set(part.$set) : part);
  return (JSON.parse(sessionStorage.getItem(key) ?? initial, revive) as { value: Value }).value;
}

function store(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(key, spell(value));
  } catch {
    // What is too large to keep is forgotten, so that an older value does not come back.
    sessionStorage.removeItem(key);
  }
}

/**
 * A ref that this tab keeps for the open project and person: a filter, a preview, a half-filled form.
 * The value is JSON, and may hold sets. `name` begins with the screen's, as in `search.preview`.
 */
export function usePlace<Value>(name: string, initial: Value): Ref<Value>;
export function usePlace<Value>(name: string): Ref<Value | undefined>;
export function usePlace(name: string, initial?: unknown): Ref<unknown> {
  const fresh = spell(initial);
  let key = storageKey(name);
  const kept = ref(recall(key, fresh));
  watch(kept, (value) => store(key, value), { deep: true, flush: 'sync' });
  watch(viewpoint, () => (kept.value = recall((key = storageKey(name)), fresh)), { flush: 'sync' });
  return kept;
}

/** Forgets every place in the open project. */
export function forgetPlaces(): void {
  for (const key of Object.keys(sessionStorage))
    if (key.startsWith(storageKey(''))) sessionStorage.removeItem(key);
}

/** Scrolls to `top` as soon as `content` has grown enough for it, unless the person acts first. */
export function scrollOnceLoaded(scroller: Element, content: Node, top: number): () => void {
  const growth = new MutationObserver(attempt);
  const stopListening = useEventListener(['wheel', 'keydown', 'pointerdown'], stop, { passive: true });
  function stop(): void {
    growth.disconnect();
    stopListening();
  }
  function attempt(): void {
    scroller.scrollTo({ top });
    if (Math.abs(scroller.scrollTop - top) < 1) stop();
  }
  growth.observe(content, { childList: true, subtree: true });
  attempt();
  return stop;
}

/** Keeps the position of a list that scrolls by itself: `v-keep-scroll="'team.disputes'"`. The router keeps the page's. */
export const vKeepScroll: Directive<HTMLElement, string> = {
  mounted(list, { value }) {
    const key = storageKey(value);
    scrollOnceLoaded(list, list, recall(key, spell(0)));
    list.addEventListener('scroll', () => store(key, list.scrollTop), { passive: true });
  },
};

/** The router takes a moment over each change, and a second change must not undo the first. */
let unsettled: LocationQueryRaw = {};

/** The part of the place that links lead to, such as a search's text, lives in the address. */
export function useAddress(key: string): WritableComputedRef<string> {
  const [route, router] = [useRoute(), useRouter()];
  return computed({
    get: () => String(route.query[key] ?? ''),
    set(value) {
      const changes = (unsettled = { ...unsettled, [key]: value || undefined });
      void router.replace({ query: { ...route.query, ...changes } }).finally(() => {
        if (unsettled === changes) unsettled = {};
      });
    },
  });
}

/** The first of `values` is the default. */
export function useAddressChoice<Value extends string>(
  key: string,
  values: readonly Value[],
): WritableComputedRef<Value> {
  const text = useAddress(key);
  return computed({
    get: () => values.find((value) => value === text.value) ?? values[0],
    set: (value) => (text.value = value),
  });
}
