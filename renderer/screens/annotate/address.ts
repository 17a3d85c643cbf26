// The address names the queue and the open sentence, so that a reload and Back return to them.
import { useEventListener } from '@vueuse/core';
import { watch } from 'vue';
import { type LocationQuery, useRoute, useRouter } from 'vue-router';
import { usePlace } from '../../place.ts';
import { usePreferences } from '../../stores/preferences.ts';
import { freeze, type Frozen } from './card.ts';
import { isRanked, MODES, takesSplit } from './feed.ts';
import screen from './screen.ts';
import { type Opening, useWorkbench } from './workbench.ts';

const numberOf = (value: unknown) => (/^\d{1,15}$/.test(String(value)) ? Number(value) : undefined);

function openingOf(query: LocationQuery, frozen?: Frozen): Opening | undefined {
  const sentence = numberOf(query.sentence);
  if (!sentence) return undefined;
  const [start, end] = String(query.words).split('-').map(numberOf);
  const span = start !== undefined && end !== undefined && start < end ? { start, end } : undefined;
  const offset = numberOf(query.offset);
  return {
    sentence,
    offset,
    span,
    frozen: frozen?.id === sentence && offset === undefined ? frozen : undefined,
  };
}

export function useEditorAddress(): void {
  const [route, router] = [useRoute(), useRouter()];
  const workbench = useWorkbench();
  const preferences = usePreferences();
  const frozen = usePlace<Frozen>('annotate.frozen');

  watch(
    () => route.query,
    (query) => {
      if (route.path !== screen.path) return;
      const { queue } = preferences.values;
      const mode = MODES.find((name) => name === query.mode) ?? queue;
      if (isRanked(mode) && mode !== queue && !query.split) void preferences.set({ queue: mode });
      const split = (['dev', 'test'] as const).find((name) => name === query.split && takesSplit(mode));
      const source = { mode, document: numberOf(query.document), source: numberOf(query.source), split };
      workbench.open(source, openingOf(query, frozen.value));
      frozen.value = undefined;
    },
    { immediate: true },
  );
  useEventListener('pagehide', () => (frozen.value = workbench.card && freeze(workbench.card)));

  function address(): string | undefined {
    const { card, feed, waits, failure } = workbench;
    if (!feed || waits || failure) return undefined;
    const words = card?.span ? `${card.span.start}-${card.span.end}` : undefined;
    const query = { ...feed.source, sentence: card?.id, words };
    return router.resolve({ path: screen.path, query }).fullPath;
  }

  // A navigation would cancel any other that is under way, so only the history is told.
  const { history } = router.options;
  watch(
    [address, () => route.query],
    ([now]) => {
      if (now && now !== history.location && history.location.split('?')[0] === screen.path)
        history.replace(now);
    },
    { immediate: true },
  );
}
