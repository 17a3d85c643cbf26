<script setup lang="ts">
import type { FieldName } from '../../../src/text/corpus.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { withVisibleSpaces } from '../../glyphs.ts';
import { spellField } from './field-keys.ts';
import type { Row } from './rows.ts';

/** Only a longer value can need clipping, which takes a layer of its own to draw. */
const LONG = 20;

/** `next` is the word after it, where a larger unit may end. `quiet` leaves out the marks of doubt. */
const props = defineProps<{ row: Row; fields: FieldName[]; next?: Row; quiet?: boolean }>();

function classesOf(field: FieldName) {
  const { states, shown, text, contested } = props.row;
  const status = contested?.[field]?.status;
  return [
    isUnitFlag(field) ? 'unit' : 'field',
    props.quiet && states[field] === 'doubtful' ? 'is-sure' : `is-${states[field]}`,
    {
      starts: shown[field] === 'B',
      stops: isUnitFlag(field) && props.next?.shown[field] !== 'I',
      outer: field === 'bunsetsu',
      same: shown[field] === text,
      long: (shown[field]?.length ?? 0) > LONG,
      'in-dispute': status === STATUS.disputed,
      'by-ruling': status === STATUS.ruled,
    },
  ];
}

function textOf(field: FieldName): string {
  const { states, shown } = props.row;
  if (states[field] === 'blank') return '?';
  return isUnitFlag(field) ? '' : withVisibleSpaces(spellField(field, shown[field]));
}
</script>

<template>
  <div v-for="field in fields" :key="field" :class="classesOf(field)" :data-field="field">
    <span>{{ textOf(field) }}</span>
  </div>
</template>

<style scoped>
.field {
  height: var(--field-height);
  padding: 0 6px 0 3px;
  color: var(--muted);
  font: 12px / var(--field-height) var(--font);
  white-space: nowrap;
}
.field span {
  display: block;
  width: fit-content;
  padding: 0 3px;
  border-radius: 3px;
}
.field.long span {
  max-width: 22em;
  overflow: hidden;
  text-overflow: ellipsis;
}
/* A reading or a lemma that only repeats the word says the least. */
.field.same.is-sure {
  color: light-dark(#716c61, #92969f);
}
.field.is-decided {
  color: var(--accent);
}
.field.is-doubtful span {
  background: color-mix(in srgb, var(--doubt) 48%, transparent);
  color: var(--text);
}
.field.is-blank span {
  min-width: 2em;
  border: 1px dashed var(--cut);
  color: var(--cut);
  font-weight: 600;
  line-height: calc(var(--field-height) - 3px);
  text-align: center;
}

/* A larger unit is a bracket over its words. */
.unit {
  --ink: var(--line-strong);
  height: var(--unit-height);
  padding: 5px 0 1px;
}
.unit:is(.is-doubtful, .is-blank, .in-dispute, .by-ruling) {
  position: relative;
}
.unit::before {
  display: block;
  height: 100%;
  border: solid var(--ink);
  border-width: 1px 0 0;
  content: '';
}
.unit.outer::before {
  border-top-width: 2px;
}
.unit.starts::before {
  margin-left: 4px;
  border-left-width: 1px;
  border-top-left-radius: 4px;
}
.unit.stops::before {
  margin-right: 4px;
  border-right-width: 1px;
  border-top-right-radius: 4px;
}
.unit.is-decided {
  --ink: var(--accent);
}
.unit:is(.is-blank, .is-none)::before {
  border-width: 1px 0 0;
  border-style: dotted;
}
/* What is in doubt is whether a unit starts here, so the mark is at the word's start. */
.unit:is(.is-doubtful, .is-blank) span {
  position: absolute;
  top: 1px;
  left: -5px;
  width: 10px;
  height: 10px;
  border-radius: 50%;
  background: var(--doubt);
}
.unit.is-blank span {
  top: 0;
  left: 2px;
  background: var(--surface);
  color: var(--cut);
  font: 600 11px/11px var(--font);
  text-align: center;
}

.in-dispute span::after {
  color: var(--danger);
  content: ' ≠';
}
.by-ruling span::after {
  color: var(--accent);
  content: ' §';
}
.unit:is(.in-dispute, .by-ruling) span::after {
  position: absolute;
  top: 0;
  left: 12px;
  padding: 0 2px;
  background: var(--surface);
  font: 600 11px/11px var(--font);
}
@media (forced-colors: active) {
  .is-doubtful span {
    outline: 1px dotted;
  }
}
</style>
