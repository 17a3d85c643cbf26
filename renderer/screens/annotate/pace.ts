import { defineStore } from 'pinia';
import { computed, ref, shallowReactive, watch } from 'vue';
import { onStudioEvent } from '../../api/events.ts';
import { useProject } from '../../stores/project.ts';

export interface Confirmed {
  asked: number;
  corrected: number;
  /** The time spent on it. */
  seconds: number;
  /** How many times the model had changed by then. */
  model: number;
}

/** A longer pause is a break, not work. */
const LONGEST_SECONDS = 60;

/** What has been confirmed since this window opened the project. */
export const usePace = defineStore('pace', () => {
  const project = useProject();
  const byItem = shallowReactive(new Map<string, Confirmed>());
  const updates = ref(0);
  let run = project.summary?.model?.run ?? null;
  let since = performance.now();

  /** An item that is confirmed again counts once. */
  function record(item: string, effort = { asked: 0, corrected: 0 }): void {
    const seconds = Math.min(LONGEST_SECONDS, (performance.now() - since) / 1000);
    since = performance.now();
    byItem.set(item, {
      ...effort,
      seconds: seconds + (byItem.get(item)?.seconds ?? 0),
      model: updates.value,
    });
  }

  onStudioEvent('model', (event) => {
    if (event.run !== run) updates.value++;
    run = event.run;
  });
  watch(
    () => project.summary?.uid,
    () => {
      byItem.clear();
      [updates.value, run] = [0, project.summary?.model?.run ?? null];
    },
  );

  return { confirmed: computed(() => [...byItem.values()]), updates, record };
});
