<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed } from 'vue';
import PrecedentPanel from '../search/PrecedentPanel.vue';
import type { Card } from './card.ts';

const REST_MS = 80;

const props = defineProps<{ card: Card }>();
/** The panel follows once the cursor rests, so that it costs a key nothing. */
const resting = refDebounced(
  computed(() => {
    const { card } = props;
    return { item: card, gaps: card.shown, gap: Math.max(0, Math.min(card.cursor, card.shown.length) - 1) };
  }),
  REST_MS,
);
</script>

<template>
  <div class="precedent">
    <PrecedentPanel v-if="resting.gaps" v-bind="resting" />
  </div>
</template>

<style scoped>
.precedent {
  flex: 1;
  min-height: 0;
  overflow-y: auto;
  contain: content;
}
</style>
