<script setup lang="ts">
import type { Sample } from '../../../src/studio/export/samples.ts';
import { t } from './messages.ts';

defineProps<{ samples: Sample[] }>();
</script>

<template>
  <section v-for="{ kind, lines, isCut } in samples" :key="kind">
    <h3>{{ t(`samples.${kind}`) }}</h3>
    <pre lang="ja" tabindex="0" role="group" :aria-label="t(`samples.${kind}`)">{{
      lines.join('\n') + (isCut ? '\n…' : '')
    }}</pre>
  </section>
</template>

<style scoped>
section {
  min-width: 0;
}
h3 {
  margin-bottom: 4px;
  font-size: 13px;
}
pre {
  overflow: auto;
  max-height: 220px;
  padding: 8px 12px;
  border-radius: var(--radius);
  background: var(--sunken);
  font-size: 12px;
  tab-size: 4;
  white-space: pre;
}
</style>
