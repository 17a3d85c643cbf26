<script setup lang="ts">
import { computed } from 'vue';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { t } from './messages.ts';

const props = defineProps<{ hits: Excerpt[]; fixed?: boolean }>();

/** What only a team has is explained where it appears. */
const kinds = computed(() => {
  const shown = (['ruled', 'disputed', 'own'] as const).filter((kind) =>
    props.hits.some(({ status }) => status.includes(STATUS[kind])),
  );
  return ['gold', ...shown, 'suggested'] as const;
});
</script>

<template>
  <p class="excerpt row muted small">
    <span v-for="kind in kinds" :key="kind"
      ><span class="gap" :class="kind" /> {{ t(`legend.${kind}`) }}</span
    >
    <span v-if="hits.some((hit) => 'words' in hit)" class="open">{{ t('legend.field') }}</span>
    <span v-if="fixed"
      ><span class="gap fixed" />&ensp;<span class="gap tie" />&ensp; {{ t('legend.fixed') }}</span
    >
  </p>
</template>

<style src="./gaps.css"></style>

<style scoped>
.open {
  text-decoration: underline dotted;
  text-underline-offset: 0.25em;
}
p {
  gap: 14px;
}
</style>
