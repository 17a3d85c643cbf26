// Keeps the suggested fields in step with the cuts and fields that are decided on screen.
import { defineStore } from 'pinia';
import { nextTick, watch } from 'vue';
import type { WordSuggestion } from '../../../src/studio/edit/word-suggestions.ts';
import { finderOf } from '../../../src/text/open-fields.ts';
import { call } from '../../api/client.ts';
import { connection } from '../../api/events.ts';
import { type Card, partAt } from './card.ts';
import { rowFinder, rowsIn } from './rows.ts';
import { useWorkbench } from './workbench.ts';

/** Null while every word on screen has its suggestion. */
function requestFor(card: Card) {
  const within = partAt(card, card.cursor);
  const isDue = card.state === 'active' && rowsIn(card, within).some(({ isStale }) => isStale);
  return isDue ? { sentence: card.id, gaps: card.shown, decided: card.attributes, within } : null;
}

/**
 * Only a changed word and the one after it take their new suggestions. The others keep what the person has read, and
 * a word keeps its candidates, so that a digit does what it did.
 */
function takeIn(card: Card, fresh: WordSuggestion[]): void {
  const rowAt = rowFinder(card);
  const oldAt = finderOf(card.suggestions);
  const taken = fresh
    .filter((word, i) => rowAt(word).isStale || (i > 0 && rowAt(fresh[i - 1]).isStale))
    .map((word) => ({ ...word, candidates: oldAt(word)?.candidates ?? word.candidates }));
  const takenAt = finderOf(taken);
  card.suggestions = [...card.suggestions.filter((word) => !takenAt(word)), ...taken];
}

export const useSuggestions = defineStore('suggestions', () => {
  const workbench = useWorkbench();
  let last: { card: Card; key: string; answered: Promise<unknown>; failed?: boolean } | undefined;
  const keyOf = (card?: Card) => JSON.stringify(card ? requestFor(card) : null);

  /** Resolves once the words on screen have their suggestions, or the server has failed to give them. */
  function fetchFor(card: Card): Promise<unknown> {
    const [request, key] = [requestFor(card), keyOf(card)];
    if (!request) return Promise.resolve();
    if (last?.card === card && last.key === key) return last.answered;
    const asked: typeof last = {
      card,
      key,
      answered: call('sentence/suggest', request).then(
        (fresh) => {
          if (last === asked) last = undefined;
          // An answer that a key has overtaken is followed by another.
          if (keyOf(card) === key) takeIn(card, fresh);
        },
        () => (asked!.failed = true),
      ),
    };
    return (last = asked).answered;
  }

  watch(
    [() => workbench.card, () => keyOf(workbench.card), connection],
    ([card]) => {
      if (last?.failed) last = undefined;
      if (card) void fetchFor(card);
    },
    { immediate: true },
  );

  /** Whether fields are missing from the screen, and about to come. */
  const areAwaited = (card: Card): boolean =>
    connection.value === 'online' &&
    !last?.failed &&
    rowsIn(card, partAt(card, card.cursor)).some(({ isAwaited }) => isAwaited);

  /** Acts on the suggestions, and holds later keys back while they are on their way. */
  function withThem(card: Card, act: () => void): void {
    if (!areAwaited(card)) return act();
    workbench.wait(() => fetchFor(card).then(act).then(nextTick));
  }

  return { areAwaited, withThem };
});
