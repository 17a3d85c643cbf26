<script setup lang="ts">
import { type Cutting, innerOf } from '../../../src/text/cutting.ts';
import { CUT, JOINED } from '../../../src/text/gaps.ts';
import SegmentedText from '../../components/SegmentedText.vue';

/** An ellipsis stands at an end where the word goes on. `plain` leaves out the bars at the ends. */
defineProps<{ cutting: Cutting; plain?: boolean }>();
</script>

<template>
  <span :class="{ before: !plain && cutting.marks[0] === CUT, after: !plain && cutting.marks.at(-1) === CUT }"
    ><span v-if="cutting.marks[0] === JOINED" class="muted">…</span
    ><SegmentedText v-bind="innerOf(cutting)" /><span v-if="cutting.marks.at(-1) === JOINED" class="muted"
      >…</span
    ></span
  >
</template>

<style scoped>
.before::before,
.after::after {
  margin: 0 0.2em;
  border-left: 1.5px solid var(--cut);
  font-size: 0.8em;
  content: '';
}
</style>
