<script setup lang="ts">
/** One of the few figures at the head of a screen. The slot is a line about it. */
defineProps<{ label: string; value: string }>();
</script>

<template>
  <div>
    <p class="muted small">{{ label }}</p>
    <p class="figure">{{ value }}</p>
    <p class="muted small"><slot /></p>
  </div>
</template>
