import { useDebounceFn } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { call } from '../../api/client.ts';
import { connection, onStudioEvent } from '../../api/events.ts';
import { type Draft, useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { absorb, type Card, type Fetched, moveTo, toCard } from './card.ts';
import { Feed, type Source } from './feed.ts';
import { createGate } from './gate.ts';

export type Panel = 'shortcuts' | 'flag' | 'history' | 'scope' | 'word' | 'pos';

const TRAIL = 200;
const REFRESH_AFTER_MS = 200;

/** Which sentence is in the editor, which came before it, and where the next comes from. */
export const useWorkbench = defineStore('workbench', () => {
  const outbox = useOutbox();
  const project = useProject();
  const { waits, pass, wait } = createGate();
  const trail = shallowRef<Card[]>([]);
  /** One past the trail's end while there is nothing to show. */
  const index = ref(0);
  const feed = shallowRef<Feed>();
  const panel = ref<Panel | null>(null);
  const tagging = ref(false);
  const card = computed<Card | undefined>(() => trail.value[index.value]);

  const unsettled = () => [
    ...outbox.pending.map(({ edit }) => edit.sentence),
    ...(card.value ? [card.value.id] : []),
  ];

  function save(edited: Card, draft: Draft): void {
    edited.revision++;
    edited.changedElsewhere = false;
    outbox.send(draft);
  }

  /** Shows new cards next, the first of them at once. */
  function show(...items: Fetched[]): void {
    const before = trail.value.slice(0, index.value + 1).slice(-TRAIL);
    trail.value = [...before, ...items.map(toCard), ...trail.value.slice(index.value + 1)];
    index.value = before.length;
  }

  /** Takes cards off the trail. If the open one goes, the one before it is open. */
  function discard(gone: (card: Card) => boolean): void {
    index.value -= trail.value.slice(0, index.value + 1).filter(gone).length;
    trail.value = trail.value.filter((other) => !gone(other));
  }

  async function fetchNext(): Promise<void> {
    index.value = trail.value.length;
    await outbox.settled();
    await feed.value?.fill();
    const item = feed.value?.take();
    if (item) show(item);
  }

  function goTo(place: number): void {
    index.value = place;
    void refreshSoon();
  }

  function advance(): void {
    if (index.value + 1 < trail.value.length) return goTo(index.value + 1);
    const item = feed.value?.take();
    if (item) return show(item);
    index.value = trail.value.length;
    wait(fetchNext);
  }

  function back(): void {
    if (index.value > 0) goTo(index.value - 1);
  }

  /** Turns to a queue, beginning with `sentence` if one is given. */
  function open(source: Source, sentence?: number, offset?: number): void {
    if (!sentence && card.value && JSON.stringify(source) === JSON.stringify(feed.value?.source)) return;
    wait(async () => {
      await outbox.ready();
      trail.value = trail.value.slice(0, index.value + 1);
      index.value = trail.value.length;
      const opened = (feed.value = new Feed(source, unsettled));
      await outbox.settled();
      const { mode, document } = source;
      const first =
        sentence ?? (mode === 'document' && document && (await call('documents/resume', { document })));
      if (!first) return fetchNext();
      show(await call('sentence/get', { sentence: first }));
      if (offset !== undefined) moveTo(card.value!, offset);
      opened.passed(first);
      opened.topUp();
    });
  }

  /** Brings the open card up to date, unless a key overtakes the answer. */
  async function refresh(announce: boolean): Promise<void> {
    const open = card.value;
    if (!open) return;
    const { revision } = open;
    await outbox.settled();
    const fresh = await call('sentence/get', { sentence: open.id });
    if (revision !== open.revision) return;
    if (announce && (fresh.decided !== open.decided || fresh.state !== open.state))
      open.changedElsewhere = true;
    absorb(open, fresh);
  }

  // Without the server the card stays as it is, and an edit to it is checked when it is saved.
  const refreshSoon = useDebounceFn(
    (announce = false) => refresh(announce).catch(() => {}),
    REFRESH_AFTER_MS,
  );

  function resume(): void {
    if (card.value) void refreshSoon(true);
    else if (feed.value && !waits.value) wait(fetchNext);
  }

  onStudioEvent('model', () => feed.value?.renew());
  onStudioEvent('changed', ({ sentences, wholesale }) => {
    feed.value?.forget(wholesale ? undefined : sentences);
    if (wholesale || (card.value && sentences.includes(card.value.id))) resume();
  });
  watch(connection, (now) => now === 'online' && resume());
  watch(
    () => outbox.refused.length,
    () => void refreshSoon(),
  );
  watch(
    () => project.summary?.uid,
    () => ([trail.value, index.value, feed.value, panel.value] = [[], 0, undefined, null]),
    { flush: 'sync' },
  );

  return {
    card,
    trail,
    index,
    feed,
    panel,
    tagging,
    waits,
    pass,
    wait,
    save,
    show,
    discard,
    advance,
    back,
    open,
  };
});

/** Whether a panel is open, as a dialog's model. */
export function usePanel(name: Panel) {
  const workbench = useWorkbench();
  return computed({
    get: () => workbench.panel === name,
    set: (open) => (workbench.panel = open ? name : null),
  });
}
