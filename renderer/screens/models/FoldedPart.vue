<script setup lang="ts">
import { usePlace } from '../../place.ts';

/** Settings that most runs do without. It stays open or closed through a reload. */
const props = defineProps<{ name: string; title: string }>();
const open = usePlace(`train.open.${props.name}`, false);
</script>

<template>
  <!-- A browser points at an invalid field only if it can be seen. -->
  <details
    :open="open"
    @toggle="open = ($event.target as HTMLDetailsElement).open"
    @invalid.capture="($event.currentTarget as HTMLDetailsElement).open = true"
  >
    <summary>{{ title }}</summary>
    <div class="stack"><slot :open="open" /></div>
  </details>
</template>

<style scoped>
.stack {
  padding-block: 10px 4px;
}
</style>
