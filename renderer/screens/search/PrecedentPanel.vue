<script setup lang="ts">
import { shallowRef, watch } from 'vue';
import type { Item } from '../../../src/studio/edit/item.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import { keysPaused } from '../../typing.ts';
import PrecedentView from './PrecedentView.vue';

const props = defineProps<{ item: Item; gaps: Gaps; gap: number }>();
const now = () => ({ sentence: props.item.id, text: props.item.text, gaps: props.gaps, gap: props.gap });

/** It follows the cursor only when that rests, so a key never waits for a request or for this to be drawn. */
const resting = shallowRef(now());
watch(now, async (cursor, _, onCleanup) => {
  let isLatest = true;
  onCleanup(() => (isLatest = false));
  await keysPaused();
  if (isLatest) resting.value = cursor;
});
</script>

<template>
  <PrecedentView v-bind="resting" />
</template>
