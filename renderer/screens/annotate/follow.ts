// Only the open sentence's suggestion is frozen. Its decisions, and all that waits behind it, follow the server.
import { useDebounceFn } from '@vueuse/core';
import { type Ref, ref, watch } from 'vue';
import { isComplete } from '../../../src/text/gaps.ts';
import type { Failure } from '../../../src/text/message.ts';
import { connection, isDisconnection, onStudioEvent } from '../../api/events.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { keysPaused } from '../../typing.ts';
import type { Card, Fetched } from './card.ts';
import type { Feed } from './feed.ts';

interface Followed {
  trail: Ref<Card[]>;
  card: Readonly<Ref<Card | undefined>>;
  feed: Ref<Feed | undefined>;
  waits: Ref<number>;
  failure: Ref<Failure | undefined>;
  outranked: Ref<boolean>;
  refresh: (card: Card, announce: boolean) => Promise<void>;
  show: (item: Fetched) => void;
}

const REFRESH_AFTER_MS = 200;
/** A busy team changes something all the time. */
const REFRESH_WITHIN_MS = 1000;

export function followServer({ trail, card, feed, waits, failure, outranked, refresh, show }: Followed) {
  const outbox = useOutbox();
  /** Whether the editor is on screen. */
  const visible = ref(false);

  const isAtEnd = () =>
    visible.value && !card.value && !waits.value && (!failure.value || isDisconnection(failure.value));

  /** A queue that has ended goes on when something joins it. */
  async function lookForMore(): Promise<void> {
    const asked = feed.value;
    await outbox.settled();
    await asked?.fill();
    if (!isAtEnd() || asked !== feed.value) return;
    failure.value = undefined;
    const item = asked?.take();
    if (item) show(item);
  }

  const catchUp = useDebounceFn(
    async (announce: boolean) => {
      await keysPaused(REFRESH_WITHIN_MS);
      // Without the server the card stays as it is, and an edit to it is checked when it is saved.
      if (card.value) await refresh(card.value, announce).catch(() => {});
      else if (isAtEnd()) await lookForMore().catch(() => {});
    },
    REFRESH_AFTER_MS,
    { maxWait: REFRESH_WITHIN_MS },
  );

  /** What is asked or suggested may have changed. Unless that is `needed` at once, no key waits for it. */
  function renew({ needed }: { needed: boolean }): void {
    feed.value?.renew({ needed });
    for (const other of trail.value) other.outdated ||= other !== card.value && !isComplete(other.decided);
  }

  const isInView = (id: number) => {
    const { before = [], after = [] } = card.value?.neighbours ?? {};
    return [card.value, ...before, ...after].some((sentence) => sentence?.id === id);
  };

  onStudioEvent(
    'job',
    ({ job }) => (outranked.value ||= ['train', 'improve'].includes(job.task) && job.state === 'done'),
  );
  onStudioEvent('model', () => renew({ needed: false }));
  onStudioEvent('changed', ({ sentences, wholesale, queues }) => {
    outranked.value ||= wholesale;
    if (wholesale || queues) renew({ needed: true });
    else feed.value?.changed(sentences);
    if (wholesale || !card.value || sentences.some(isInView)) void catchUp(true);
  });
  watch(connection, (now) => {
    if (now !== 'online') return;
    renew({ needed: true });
    void catchUp(true);
  });
  const refreshSoon = (): void => void catchUp(false);
  watch(() => outbox.refused.length, refreshSoon);

  return { visible, renew, refreshSoon };
}
