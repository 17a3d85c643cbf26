<script setup lang="ts">
import { t } from './messages.ts';

defineProps<{ fixed?: boolean }>();
</script>

<template>
  <p class="excerpt row muted small">
    <span><span class="gap gold" /> {{ t('legend.gold') }}</span>
    <span><span class="gap suggested" /> {{ t('legend.suggested') }}</span>
    <span v-if="fixed"
      ><span class="gap fixed" />&ensp;<span class="gap tie" />&ensp; {{ t('legend.fixed') }}</span
    >
  </p>
</template>

<style src="./gaps.css"></style>

<style scoped>
p {
  gap: 14px;
}
</style>
