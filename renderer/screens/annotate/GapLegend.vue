<script setup lang="ts">
import { t } from './messages.ts';

const MARKS = ['suggestedCut', 'decidedCut', 'decidedJoin', 'doubtful'] as const;
</script>

<template>
  <ul class="plain row muted small">
    <li v-for="mark in MARKS" :key="mark" class="row"><i :class="mark" />{{ t(`legend.${mark}`) }}</li>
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
.doubtful {
  width: 15px;
  background: radial-gradient(closest-side, var(--doubt) 30%, transparent);
}
</style>
