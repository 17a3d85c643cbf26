<script setup lang="ts">
import type { Component } from 'vue';

/** `text` says what to do, and the slot holds the buttons that do it. */
defineProps<{ title: string; text?: string; icon?: Component }>();
</script>

<template>
  <div class="empty stack">
    <component :is="icon" v-if="icon" :size="34" :stroke-width="1.25" class="muted" aria-hidden="true" />
    <p class="title">{{ title }}</p>
    <p v-if="text" class="muted">{{ text }}</p>
    <div v-if="$slots.default" class="row"><slot /></div>
  </div>
</template>

<style scoped>
.empty {
  align-items: center;

  padding: 44px 16px;
  text-align: center;
}
p {
  max-width: 36em;
}
.title {
  font: 600 18px/1.4 var(--font-text);
}
.row {
  justify-content: center;
}
</style>
