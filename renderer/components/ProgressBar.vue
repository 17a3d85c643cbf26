<script setup lang="ts">
/** `value` runs from 0 to 1. Without it, the bar only shows that work goes on. */
defineProps<{ label: string; value?: number }>();
</script>

<template>
  <div
    class="track"
    role="progressbar"
    :aria-label="label"
    :aria-valuenow="value === undefined ? undefined : Math.round(100 * value)"
  >
    <div :class="{ busy: value === undefined }" :style="{ width: `${100 * (value ?? 0.3)}%` }" />
  </div>
</template>

<style scoped>
.track {
  flex: none;
  height: 5px;
  overflow: hidden;
  border-radius: 3px;
  background: var(--line);
}
.track div {
  height: 100%;
  border-radius: inherit;
  background: var(--tone, var(--accent));
}
.busy {
  animation: slide 1.6s steps(24) infinite;
}
@keyframes slide {
  from {
    translate: -100%;
  }
  to {
    translate: 340%;
  }
}
</style>
