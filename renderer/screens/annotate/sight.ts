// Keeps the cursor in view, and notes which words have been, since Enter confirms the fields of those alone.
import { useEventListener } from '@vueuse/core';
import { onMounted, type Ref, watch } from 'vue';
import { askedOf, type Card, wordAt } from './card.ts';
import { unseenRows } from './fields.ts';
import type { Row } from './rows.ts';
import { useWorkbench } from './workbench.ts';

/** @param page Changes when another sentence or part is shown, or the type is resized. */
export function useSight(
  board: Readonly<Ref<HTMLElement | null>>,
  card: () => Card,
  rows: Ref<Row[]>,
  page: Ref<unknown>,
) {
  const workbench = useWorkbench();
  const elementOf = (start: number) => board.value?.querySelector(`[data-word="${start}"]`);
  /** The toolbar covers the bottom of the window. */
  const floor = () => document.querySelector('[data-toolbar]')?.getBoundingClientRect().top ?? innerHeight;

  function note(): void {
    if (!rows.value.length) return void (workbench.hasUnseen = false);
    const bottom = floor() + 1;
    // The cursor's line counts even in a window that is too short for it.
    const line = elementOf(wordAt(card()).start)?.getBoundingClientRect().top;
    // The words around those that are asked do not show their fields.
    const asked = askedOf(card());
    for (const row of rows.value.filter(({ start }) => start >= asked.start && start < asked.end)) {
      const box = elementOf(row.start)?.getBoundingClientRect();
      if (box && (box.top === line || (box.top >= -1 && box.bottom <= bottom))) card().seen.add(row.look);
    }
    workbench.hasUnseen = unseenRows(card(), asked).length > 0;
  }

  /** A word that is out of view is brought in with as many new lines as fit. */
  function follow(isNewPage: boolean): void {
    if (isNewPage) scrollTo(0, 0);
    const word = elementOf(wordAt(card()).start);
    if (word) {
      const { top, bottom } = word.getBoundingClientRect();
      if (top < 0 || bottom > floor()) word.scrollIntoView({ block: top < 0 ? 'end' : 'start' });
    } else board.value?.querySelector('.cursor, .cursor-before')?.scrollIntoView({ block: 'nearest' });
    note();
  }

  /** With fields this cannot wait for the frame, since the next key may be Enter. */
  const soon = (isNewPage: boolean) =>
    rows.value.length ? follow(isNewPage) : requestAnimationFrame(() => follow(isNewPage));

  onMounted(() => soon(true));
  watch(
    [card, page, () => card().cursor, rows],
    (now, before) => soon(now[0] !== before[0] || now[1] !== before[1]),
    { flush: 'post' },
  );
  useEventListener(['scroll', 'resize'], note, { passive: true });
}
