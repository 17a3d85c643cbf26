// Choices that live in the address, so that the way back from the editor leads to the same view.
import { computed, type WritableComputedRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';

export function useAddress(key: string): WritableComputedRef<string> {
  const [route, router] = [useRoute(), useRouter()];
  return computed({
    get: () => String(route.query[key] ?? ''),
    set: (value) => void router.replace({ query: { ...route.query, [key]: value || undefined } }),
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
