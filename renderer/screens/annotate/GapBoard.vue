<script setup lang="ts">
import { useElementSize, useWindowSize } from '@vueuse/core';
import { computed, useTemplateRef, watchEffect } from 'vue';
import type { FieldName } from '../../../src/text/corpus.ts';
import { CUT, UNKNOWN } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { usePreferences } from '../../stores/preferences.ts';
import { askedOf, type Card, moveTo, partAt, selectionOf, wordAt, wordsAround } from './card.ts';
import { cellsOf, type Column, columnsFor, VERDICTS } from './cells.ts';
import { FIELD_KEYS, inScreenOrder } from './field-keys.ts';
import FieldColumn from './FieldColumn.vue';
import FieldInput from './FieldInput.vue';
import FieldNames from './FieldNames.vue';
import { usePress } from './keys.ts';
import { columnsOf, fittedSize, interlinearOf, linesOf } from './layout.ts';
import { t } from './messages.ts';
import { wordKeys } from './picker.ts';
import { type Row, rowsIn } from './rows.ts';
import { useSight } from './sight.ts';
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

/** It is the same for card after card, so their names are not drawn again. */
const scheme = computed(() => props.card.scheme.fields.join());
const fields = computed(() => inScreenOrder(scheme.value.split(',') as FieldName[]));
const above = computed(() => fields.value.filter(isUnitFlag));
const below = computed(() => fields.value.filter((field) => !isUnitFlag(field)));
const rows = computed(() => rowsIn(props.card, part.value));
const current = computed(() => wordAt(props.card).start);
const asked = computed(() => askedOf(props.card));
/** Where only some words are asked, the others are context, and show their fields only when the cursor is on them. */
const isContext = ({ start }: Row) =>
  start !== current.value && (start < asked.value.start || start >= asked.value.end);
const letters = computed(() => (workbench.panel === 'words' ? wordKeys(props.card) : undefined));

const { values } = usePreferences();
const { width } = useElementSize(board, undefined, { box: 'border-box' });
const { height } = useWindowSize();
const interlinear = computed(() =>
  fields.value.length ? interlinearOf(values.typeSize, above.value.length, below.value.length) : undefined,
);
const size = computed(
  () =>
    interlinear.value?.size ??
    fittedSize(values.typeSize, props.card, part.value, width.value || Infinity, height.value - SURROUNDINGS),
);
watchEffect(() => (workbench.columns = columnsOf(width.value, size.value)));
const columns = computed<Column[]>(() =>
  interlinear.value
    ? columnsFor(cells.value, rows.value, width.value ? columnsOf(width.value, size.value) : Infinity)
    : linesOf(props.card, part.value, columnsOf(width.value || Infinity, size.value)).map((line) => ({
        cells: cells.value.filter(({ start }) => start >= line.start && start < line.end),
      })),
);
/** With these, a key draws again only the columns that the cursor or the selection enters or leaves. */
function marksOn(run: Column['cells']): string {
  const { cursor, anchor } = props.card;
  const [from, to] = [Math.min(cursor, anchor ?? cursor), Math.max(cursor, anchor ?? cursor)];
  return run.length && from <= run.at(-1)!.end && to >= run[0].start ? `${cursor} ${anchor}` : '';
}
const marksOnWord = (row: Row) =>
  `${row.start === current.value} ${isContext(row)} ${letters.value?.get(row.start)}`;
// The first frame is drawn before the type is fitted, so a change of size starts from the top too.
useSight(
  board,
  () => props.card,
  rows,
  computed(() => `${partStart.value} ${size.value}`),
);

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
  // A word's last cell is stretched to the width of its fields.
  return Number(
    clientX < left + Math.min(width, 1.5 * size.value) / 2 ? cell.dataset.start : cell.dataset.end,
  );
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

/** A click goes to a word, and one on the word at the cursor opens the field. A unit's bracket changes at once. */
function clickField(event: MouseEvent): void {
  const cell = (event.target as Element).closest<HTMLElement>('[data-field]');
  if (!cell || workbench.waits) return;
  const [start, field] = [Number(cell.parentElement!.dataset.word), cell.dataset.field as FieldName];
  const acts = start === current.value || isUnitFlag(field);
  workbench.panel = null;
  moveTo(props.card, start);
  if (!acts) return;
  // The editor would take the focus from the field.
  event.stopPropagation();
  press(FIELD_KEYS[field]);
}
</script>

<template>
  <div class="frame" :aria-busy="rows.some(({ isStale }) => isStale)" :style="interlinear?.style">
    <FieldNames v-if="interlinear" :above="above" :below="below" :line-height="interlinear.lineHeight" />
    <div
      ref="board"
      class="board"
      :class="{ interlinear }"
      :style="{ fontSize: `${size}px` }"
      lang="ja"
      aria-hidden="true"
      data-testid="board"
      @pointerdown="down"
      @pointermove="move"
      @pointerup="up"
      @pointercancel="dragged = undefined"
      @click="clickField"
      @contextmenu.prevent
    >
      <div
        v-for="({ cells: run, row, next }, place) in columns"
        :key="place"
        v-memo="[run, row, next, marksOn(run), row && marksOnWord(row)]"
        class="column"
        :class="{ current: row?.start === current }"
        :data-word="row?.start"
      >
        <FieldColumn v-if="row" :row="row" :fields="above" :next="next" :quiet="isContext(row)" />
        <div class="cells" :data-letter="row && letters?.get(row.start)?.toUpperCase()">
          <span
            v-for="(cell, i) in run"
            :key="i"
            class="cell"
            :class="[
              cell.classes,
              {
                cursor: cell.end === card.cursor,
                'cursor-before': card.cursor === part.start && cell.start === part.start,
                selected: selection && cell.start >= selection.start && cell.end <= selection.end,
              },
            ]"
            :data-start="cell.start"
            :data-end="cell.end"
          >
            <span class="glyph" :style="cell.doubt ? { '--strength': cell.doubt } : undefined"
              ><span>{{ cell.glyph }}</span></span
            >
            <span v-if="!interlinear" class="tag">{{ cell.tag }}</span>
            <span class="gap" :data-key="cell.key" />
          </span>
        </div>
        <FieldColumn v-if="row && !isContext(row)" :row="row" :fields="below" />
      </div>
    </div>
    <FieldInput v-if="workbench.panel === 'typing'" />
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
