<script setup lang="ts">
import { computed } from 'vue';
import { UNKNOWN } from '../../../src/text/gaps.ts';
import { STATUS } from '../../../src/text/gold.ts';
import type { Card } from './card.ts';
import { VERDICTS } from './cells.ts';
import { percent, t } from './messages.ts';

const MARKS = ['suggestedCut', 'decidedCut', 'decidedJoin', 'doubtful'] as const;

const props = defineProps<{ card: Card }>();
const marks = computed(() => [
  ...MARKS,
  ...VERDICTS.filter((name) => props.card.status.includes(STATUS[name])),
]);
/** How likely the gap at the cursor is to be wrong, while it is a doubtful suggestion. */
const doubt = computed(() => {
  const { cursor, decided, doubtful, errorProbabilities } = props.card;
  return decided[cursor - 1] === UNKNOWN && doubtful.includes(cursor - 1)
    ? errorProbabilities[cursor - 1]
    : null;
});
</script>

<template>
  <ul class="plain row muted small">
    <li v-for="mark in marks" :key="mark" class="row"><i :class="mark" />{{ t(`legend.${mark}`) }}</li>
    <li v-if="doubt !== null" class="push" data-testid="doubt">
      {{ t('legend.atCursor', { percent: percent(doubt) }) }}
    </li>
  </ul>
</template>

<style scoped>
ul {
  gap: 2px 20px;
  margin-top: auto;
  padding-top: 8px;
}
i {
  height: 15px;
}
.suggestedCut {
  border-left: 1px dashed var(--muted);
}
.decidedCut {
  border-left: 3px solid var(--cut);
}
.decidedJoin {
  width: 14px;
  height: 7px;
  border-bottom: 2px solid var(--cut);
  border-radius: 0 0 50% 50%;
}
.own {
  border-left: 3px solid var(--muted);
}
.disputed::before,
.ruled::before {
  display: block;
  color: var(--accent);
  font: 600 13px/15px var(--font);
  content: '§';
}
.disputed::before {
  color: var(--danger);
  content: '≠';
}
.doubtful {
  width: 15px;
  background: radial-gradient(closest-side, var(--doubt) 30%, transparent);
}
</style>
