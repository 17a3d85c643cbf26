import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import type { Span } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { isAt } from '../../../src/text/open-fields.ts';
import { call } from '../../api/client.ts';
import { connection } from '../../api/events.ts';
import { type Draft, useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { absorb, type Card, type Fetched, type Frozen, moveTo, thaw, toCard } from './card.ts';
import { Feed, type Source } from './feed.ts';
import { followServer } from './follow.ts';
import { createGate } from './gate.ts';
import { restatedWords } from './rows.ts';

/** What takes the keys without being a dialog: a list of values, a field being typed, or the letters over the words. */
const IN_PLACE = ['list', 'typing', 'words'] as const;
export type Panel =
  | 'shortcuts'
  | 'flag'
  | 'history'
  | 'scope'
  | 'dictionary'
  | 'excluded'
  | 'recurring'
  | (typeof IN_PLACE)[number];

/** A sentence to begin with. */
export interface Opening {
  sentence: number;
  offset?: number;
  /** The words that are asked, if not all. */
  span?: Span;
  /** What it showed before a reload. */
  frozen?: Frozen;
}

const TRAIL = 200;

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
  const outranked = ref(false);
  /** How many characters a line of the board holds. */
  const columns = ref(1);
  /** Some of the fields that Enter would confirm have not been in view. */
  const hasUnseen = ref(false);
  /** A window whose invitation has ended takes no more work, since none could be saved. */
  const card = computed<Card | undefined>(() =>
    connection.value === 'revoked' ? undefined : trail.value[index.value],
  );

  const inHand = () => [
    ...outbox.pending.map(({ edit }) => edit.sentence),
    ...trail.value.slice(index.value).map(({ id }) => id),
  ];

  function save(edited: Card, draft: Draft): void {
    edited.revision++;
    edited.changedElsewhere = false;
    outbox.send({ ...draft, span: edited.span ?? undefined, assisted: edited.suggestedBy !== 'none' });
  }

  /** Shows new cards next, the first of them at once. */
  function show(...items: Fetched[]): void {
    const before = trail.value.slice(0, index.value + 1).slice(-TRAIL);
    trail.value = [...before, ...items.map(toCard), ...trail.value.slice(index.value + 1)];
    [index.value, outranked.value, failure.value] = [before.length, false, undefined];
  }

  /** Takes cards off the trail. If the open one goes, the one before it is open. */
  function discard(gone: (card: Card) => boolean): void {
    index.value -= trail.value.slice(0, index.value + 1).filter(gone).length;
    trail.value = trail.value.filter((other) => !gone(other));
  }

  /** Shows no card until `showOne` has, since keys that are held back are meant for the next. */
  function load(showOne: () => Promise<void>): void {
    wait(async () => {
      [index.value, failure.value] = [trail.value.length, undefined];
      try {
        await showOne();
      } catch (error) {
        failure.value = toFailure(error);
      }
      return !!card.value;
    });
  }

  async function showNext(): Promise<void> {
    const next = async () => (await feed.value?.fill(), feed.value?.take());
    // A sentence whose edits were still on their way may have more to ask once they are saved.
    const item = (await next()) ?? (await outbox.settled().then(next));
    if (item) show(item);
  }

  /** Brings a card's decisions up to date, unless a key overtakes the answer. */
  async function refresh(stale: Card, announce: boolean): Promise<void> {
    const { revision } = stale;
    await outbox.settled();
    const fresh = await call('sentence/get', { sentence: stale.id }).catch((error: unknown) => {
      // A refusal with no code says that the sentence is gone.
      if (!toFailure(error).code) stale.state = 'retired';
      throw error;
    });
    if (revision !== stale.revision) return;
    const differs = fresh.decided !== stale.decided;
    // In a dispute the server may make more of one's own edit than the screen did.
    const contested = [...stale.contested, ...fresh.contested].filter(
      ({ pos }) => pos?.status === STATUS.disputed,
    );
    const isRestated = restatedWords(stale, fresh).some((word) => !contested.some(isAt(word)));
    if (announce && (differs || isRestated || fresh.state !== stale.state)) stale.changedElsewhere = true;
    absorb(stale, fresh, { settles: announce && differs });
  }

  const following = followServer({ trail, card, feed, waits, failure, outranked, refresh, show });

  function goTo(place: number): void {
    const old = trail.value[place];
    if (!old.outdated) {
      index.value = place;
      return following.refreshSoon();
    }
    wait(async () => {
      // Without the server, the old suggestion is better than none.
      const fresh = await outbox
        .settled()
        .then(() => call('sentence/get', { sentence: old.id, span: old.span }))
        .catch(() => undefined);
      if (fresh) trail.value = trail.value.with(place, toCard({ ...fresh, reason: old.reason }));
      index.value = place;
    });
  }

  function advance(): void {
    if (index.value + 1 < trail.value.length) return goTo(index.value + 1);
    const item = feed.value?.take();
    if (item) return show(item);
    load(showNext);
  }

  function back(): void {
    if (index.value > 0) goTo(index.value - 1);
  }

  /** Turns to a queue. The open sentence stays if it is what is asked for, or if no sentence is. */
  function open(source: Source, opening?: Opening): void {
    const same = JSON.stringify(source) === JSON.stringify(feed.value?.source);
    const stays = opening
      ? opening.sentence === card.value?.id && opening.offset === undefined
      : !outranked.value;
    if (!same || !card.value || !stays) begin(source, opening);
  }

  function begin(source: Source, opening?: Opening): void {
    const opened = new Feed(source, inHand);
    wait(async () => {
      await outbox.recover();
      feed.value = opened;
      trail.value = trail.value.slice(0, index.value + 1);
    });
    load(async () => {
      const { mode, document } = source;
      await outbox.settled();
      const sentence =
        opening?.sentence ??
        (mode === 'document' && document && (await call('documents/resume', { document })));
      if (!sentence) return showNext();
      const item = await call('sentence/get', { sentence, span: opening?.span });
      show(item);
      if (opening?.frozen) thaw(card.value!, opening.frozen);
      if (opening?.offset !== undefined) moveTo(card.value!, opening.offset);
      opened.passed(item);
      opened.topUp();
    });
  }

  watch(
    () => `${project.summary?.uid} ${project.summary?.you.id}`,
    () => ([trail.value, index.value, feed.value, panel.value] = [[], 0, undefined, null]),
    { flush: 'sync' },
  );

  // Every card at hand has the fields and the suggestions of the old choice.
  watch(
    () => `${project.summary?.annotates.join()} ${project.summary?.importedCuts}`,
    () => {
      if (!feed.value) return;
      const opening = card.value && { sentence: card.value.id, span: card.value.span ?? undefined };
      [trail.value, index.value] = [[], 0];
      begin(feed.value.source, opening);
    },
  );

  function closeInPlace(): void {
    if (IN_PLACE.some((name) => name === panel.value)) panel.value = null;
  }
  watch(card, closeInPlace, { flush: 'sync' });

  return {
    ...{ card, trail, index, feed, panel, failure, columns, hasUnseen, waits },
    ...{ pass, wait, save, show, discard, advance, back, open, begin, closeInPlace },
    visible: following.visible,
    renew: following.renew,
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
