<script setup lang="ts">
import { useElementSize, useWindowSize } from '@vueuse/core';
import { computed, useTemplateRef, watch, watchEffect } from 'vue';
import { CUT, UNKNOWN } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { usePreferences } from '../../stores/preferences.ts';
import { type Card, moveTo, partAt, selectionOf, wordsAround } from './card.ts';
import { cellsOf, VERDICTS } from './cells.ts';
import { usePress } from './keys.ts';
import { columnsOf, fittedSize } from './layout.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

/** What stands above and below the board on screen, in pixels. */
const SURROUNDINGS = 270;

const props = defineProps<{ card: Card }>();
const workbench = useWorkbench();
const press = usePress();
const board = useTemplateRef('board');

const partStart = computed(() => partAt(props.card, props.card.cursor).start);
const part = computed(() => partAt(props.card, partStart.value + 1));
const cells = computed(() => cellsOf(props.card, part.value));
const selection = computed(() => selectionOf(props.card));
const spoken = computed(() => cells.value.map(({ text, cut }) => (cut ? `${text} / ` : text)).join(''));

const { values } = usePreferences();
const { width } = useElementSize(board, undefined, { box: 'border-box' });
const { height } = useWindowSize();
const size = computed(() =>
  fittedSize(
    values.typeSize,
    part.value.end - part.value.start,
    width.value || Infinity,
    height.value - SURROUNDINGS,
  ),
);
watchEffect(() => (workbench.columns = columnsOf(width.value, size.value)));

const atCursor = computed(() => {
  const { cursor, shown, decided, status, characters } = props.card;
  if (!shown[cursor - 1]) return t(cursor ? 'cursor.end' : 'cursor.start');
  const { start, end } = wordsAround(shown, { start: cursor - 1, end: cursor + 1 });
  const [before, after] = [
    characters.slice(Math.max(start, cursor - 20), cursor),
    characters.slice(cursor, Math.min(end, cursor + 20)),
  ];
  const state = shown[cursor - 1] === CUT ? 'Cut' : 'Join';
  const mark = t(`legend.${decided[cursor - 1] === UNKNOWN ? 'suggested' : 'decided'}${state}`);
  const verdict = VERDICTS.find((name) => STATUS[name] === status[cursor - 1]);
  return `${before.join('')} ${after.join('')}: ${mark}${verdict ? ` (${t(`legend.${verdict}`)})` : ''}`;
});

/** The gap nearest to the pointer, so that each is as easy to hit as a character. */
function offsetAt({ clientX, clientY }: PointerEvent): number | undefined {
  const cell = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('.cell');
  if (!cell) return undefined;
  const { left, width } = cell.getBoundingClientRect();
  return Number(clientX < left + width / 2 ? cell.dataset.start : cell.dataset.end);
}

let dragged: Card | undefined;

function down(event: PointerEvent): void {
  const from = offsetAt(event);
  if (from === undefined || workbench.waits) return;
  moveTo(props.card, from);
  // A tag letter, or another button, only places the cursor.
  if (event.button || workbench.panel || (event.target as Element).matches('.tag')) return;
  dragged = props.card;
  board.value!.setPointerCapture(event.pointerId);
}

function move(event: PointerEvent): void {
  const offset = dragged === props.card ? offsetAt(event) : undefined;
  if (offset !== undefined) moveTo(props.card, offset, true);
}

function up(): void {
  if (dragged === props.card) press('Space');
  dragged = undefined;
}

// The first frame is drawn before the type is fitted, so a change of size starts from the top too.
watch(
  [() => props.card, partStart, size, () => props.card.cursor],
  ([card, start, pixels], before) =>
    requestAnimationFrame(() => {
      if (card !== before[0] || start !== before[1] || pixels !== before[2]) scrollTo(0, 0);
      board.value?.querySelector('.cursor, .cursor-before')?.scrollIntoView({ block: 'nearest' });
    }),
  { immediate: true },
);
</script>

<template>
  <div>
    <div
      ref="board"
      class="board"
      :style="{ fontSize: `${size}px` }"
      lang="ja"
      aria-hidden="true"
      data-testid="board"
      @pointerdown="down"
      @pointermove="move"
      @pointerup="up"
      @pointercancel="dragged = undefined"
      @contextmenu.prevent
    >
      <span
        v-for="(cell, i) in cells"
        :key="i"
        class="cell"
        :class="[
          cell.classes,
          {
            cursor: cell.end === card.cursor,
            'cursor-before': !card.cursor && !cell.start,
            selected: selection && cell.start >= selection.start && cell.end <= selection.end,
          },
        ]"
        :data-start="cell.start"
        :data-end="cell.end"
      >
        <span class="glyph" :style="cell.doubt ? { '--strength': cell.doubt } : undefined"
          ><span>{{ cell.glyph }}</span></span
        >
        <span class="tag">{{ cell.tag }}</span>
        <span class="gap" :data-key="cell.key" />
      </span>
    </div>
    <p v-if="part.end - part.start < card.characters.length" class="muted small">
      {{ t('part', { from: part.start + 1, to: part.end, length: card.characters.length }) }}
    </p>
    <div class="visually-hidden" aria-live="polite">
      <p lang="ja" data-testid="words">{{ spoken }}</p>
      <p data-testid="cursor">{{ atCursor }}</p>
    </div>
  </div>
</template>

<style scoped src="./board.css"></style>
