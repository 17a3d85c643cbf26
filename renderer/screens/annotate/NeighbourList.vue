<script setup lang="ts">
import type { Card } from './card.ts';
import { t } from './messages.ts';
import { visit } from './sentence.ts';

defineProps<{ neighbours: Card['neighbours']['before'] }>();
</script>

<template>
  <div class="neighbours">
    <button
      v-for="({ id, text }, i) in neighbours"
      :key="i"
      type="button"
      class="truncate"
      lang="ja"
      :title="t('openNeighbour')"
      @click="visit(id)"
    >
      {{ text }}
    </button>
  </div>
</template>

<style scoped>
.neighbours {
  display: flex;
  flex-direction: column;
}
button {
  flex: none;
  align-self: start;
  max-width: 100%;
  height: 24px;
  padding: 0 4px;
  border: 0;
  background: none;
  color: var(--muted);
  font-family: var(--font-text);
  cursor: pointer;
  &:hover {
    color: var(--text);
  }
}
</style>
