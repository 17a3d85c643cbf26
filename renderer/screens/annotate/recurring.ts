// After an answer has overturned the suggestion for a string, the same fix is offered for its other occurrences.
import { defineStore } from 'pinia';
import { shallowRef, watch } from 'vue';
import type { Recurrence } from '../../../src/studio/search/recurrences.ts';
import { type Cutting, marksOf } from '../../../src/text/cutting.ts';
import { CUT, JOINED, mapGaps, overlay, slicer, type Span, spansOf } from '../../../src/text/gaps.ts';
import { call } from '../../api/client.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import type { Card } from './card.ts';
import { t } from './messages.ts';
import { inTurn } from './sentence.ts';
import { takeIn } from './undo.ts';
import { useWorkbench } from './workbench.ts';

const MOST_STRINGS = 5;
const LONGEST = 30;
/** An offer that is passed over for so many answers goes. */
const PATIENCE = 5;

/** The stretches that are cut otherwise than was suggested, each between two cuts that both have. */
function overturnedIn(card: Card, asked: Span): Cutting[] {
  const suggested = overlay(card.suggestion, card.shown);
  const shared = mapGaps(card.shown, (gap, i) => (gap === CUT && suggested[i] === CUT ? CUT : JOINED));
  const cuttings = spansOf(shared)
    .filter(({ start, end }) => start < asked.end && end > asked.start && end - start <= LONGEST)
    .filter((span) => marksOf(suggested, span) !== marksOf(card.shown, span))
    .map((span) => ({ text: slicer(card.text)(span), marks: marksOf(card.shown, span) }));
  return [...new Map(cuttings.map((cutting) => [cutting.text, cutting])).values()].slice(0, MOST_STRINGS);
}

export const useRecurring = defineStore('recurring', () => {
  const workbench = useWorkbench();
  const project = useProject();
  /** Those of the last answer that had any. The first is on offer. */
  const offers = shallowRef<Recurrence[]>([]);
  let origin: number | undefined;
  let answersSince = 0;

  /** An offer is a courtesy, so nothing is said if the server cannot make one. */
  function lookFor(card: Card, asked: Span): void {
    if (++answersSince === PATIENCE) offers.value = [];
    const cuttings = card.split === 'train' ? overturnedIn(card, asked) : [];
    if (!cuttings.length) return;
    useOutbox()
      .settled()
      .then(() => call('search/recurrences', { sentence: card.id, cuttings }))
      .then((found) => {
        if (found.length && workbench.panel !== 'recurring')
          [offers.value, origin, answersSince] = [found, card.id, 0];
      })
      .catch(() => {});
  }

  function dismiss(): void {
    offers.value = offers.value.slice(1);
    if (workbench.panel === 'recurring') workbench.panel = null;
  }

  function apply(hits: Recurrence['hits']): void {
    const fixes = hits.map(({ sentence, from, decided, fixed }) => ({ sentence, from, decided, fixed }));
    dismiss();
    inTurn(async () => {
      const { fixed, already, voted, skipped } = await call('search/fix', { fixes });
      toast(t('recurring.done', { n: fixed + already + voted.length }), 'success');
      if (skipped.length) toast(t('recurring.skipped', { n: skipped.length }), 'warning');
      workbench.renew({ needed: true });
      const { card } = workbench;
      if (card && fixes.some(({ sentence }) => sentence === card.id))
        takeIn(card, await call('sentence/get', { sentence: card.id }), true);
    });
  }

  // An answer that is open again may be about to change.
  watch(
    () => workbench.card?.id,
    (id) => id === origin && (offers.value = []),
  );
  watch(
    () => `${project.summary?.uid} ${project.summary?.you.id}`,
    () => (offers.value = []),
  );

  return { offers, lookFor, dismiss, apply };
});
