import { useDebounceFn } from '@vueuse/core';
import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { call } from '../../api/client.ts';
import { connection, onStudioEvent } from '../../api/events.ts';
import { type Draft, useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { absorb, type Card, type Fetched, moveTo, toCard } from './card.ts';
import { Feed, type Source } from './feed.ts';
import { createGate } from './gate.ts';

export type Panel = 'shortcuts' | 'flag' | 'history' | 'scope' | 'word' | 'pos' | 'dictionary';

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
  /** Why there is no card, unless the queue has simply ended. */
  const failure = shallowRef<Failure>();
  /** An import or a training run has made another item the best to begin with. */
  let outdated = false;
  /** How many characters a line of the board holds. */
  const columns = ref(1);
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
    [index.value, outdated] = [before.length, false];
  }

  /** Takes cards off the trail. If the open one goes, the one before it is open. */
  function discard(gone: (card: Card) => boolean): void {
    index.value -= trail.value.slice(0, index.value + 1).filter(gone).length;
    trail.value = trail.value.filter((other) => !gone(other));
  }

  /** Shows what `fetch` gives, and no card meanwhile, since keys that are held back are meant for the next. */
  function load(fetch: () => Promise<Fetched | undefined>, offset?: number): void {
    wait(async () => {
      [index.value, failure.value] = [trail.value.length, undefined];
      try {
        await outbox.settled();
        const item = await fetch();
        if (item) show(item);
        if (item && offset !== undefined) moveTo(card.value!, offset);
      } catch (error) {
        failure.value = toFailure(error);
      }
      return !!card.value;
    });
  }

  async function fetchNext(): Promise<Fetched | undefined> {
    await feed.value?.fill();
    return feed.value?.take();
  }

  function goTo(place: number): void {
    index.value = place;
    void refreshSoon();
  }

  function advance(): void {
    if (index.value + 1 < trail.value.length) return goTo(index.value + 1);
    const item = feed.value?.take();
    if (item) return show(item);
    load(fetchNext);
  }

  function back(): void {
    if (index.value > 0) goTo(index.value - 1);
  }

  /** Turns to a queue, beginning with `sentence` if one is given. */
  function open(source: Source, sentence?: number, offset?: number): void {
    const same = JSON.stringify(source) === JSON.stringify(feed.value?.source);
    if (same && card.value && !sentence && !outdated) return;
    const opened = new Feed(source, unsettled);
    wait(async () => {
      await outbox.recover();
      feed.value = opened;
      trail.value = trail.value.slice(0, index.value + 1);
    });
    load(async () => {
      const { mode, document } = source;
      const first =
        sentence ?? (mode === 'document' && document && (await call('documents/resume', { document })));
      if (!first) return fetchNext();
      const item = await call('sentence/get', { sentence: first });
      opened.passed(item);
      opened.topUp();
      return item;
    }, offset);
  }

  /** Brings the open card up to date, unless a key overtakes the answer. */
  async function refresh(announce: boolean): Promise<void> {
    const open = card.value;
    if (!open) return;
    const { revision } = open;
    await outbox.settled();
    const fresh = await call('sentence/get', { sentence: open.id }).catch((error: unknown) => {
      // A refusal with no code says that the sentence is gone.
      if (!toFailure(error).code) open.state = 'retired';
      throw error;
    });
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
    else if (feed.value && !waits.value) load(fetchNext);
  }

  onStudioEvent('job', ({ job }) => (outdated ||= job.task === 'train' && job.state === 'done'));
  onStudioEvent('model', () => feed.value?.renew());
  onStudioEvent('changed', ({ sentences, wholesale }) => {
    outdated ||= wholesale;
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
    failure,
    columns,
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
