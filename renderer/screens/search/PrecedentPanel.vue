<script setup lang="ts">
import { watchDebounced } from '@vueuse/core';
import { shallowRef } from 'vue';
import type { Item } from '../../../src/studio/edit/item.ts';
import type { Gaps } from '../../../src/text/gaps.ts';
import PrecedentView from './PrecedentView.vue';

const REST_MS = 90;

const props = defineProps<{ item: Item; gaps: Gaps; gap: number }>();
const now = () => ({ sentence: props.item.id, text: props.item.text, gaps: props.gaps, gap: props.gap });

/** It follows the cursor only when that rests, so a key never waits for a request or for this to be drawn. */
const resting = shallowRef(now());
watchDebounced(now, (cursor) => (resting.value = cursor), { debounce: REST_MS });
</script>

<template>
  <PrecedentView v-bind="resting" />
</template>
