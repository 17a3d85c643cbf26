<script setup lang="ts">
defineProps<{ label: string; hint?: string }>();
</script>

<template>
  <div class="field">
    <label>
      <span class="name">{{ label }}</span>
      <slot />
    </label>
    <p v-if="hint" class="muted small">{{ hint }}</p>
  </div>
</template>

<style scoped>
.field,
label {
  display: flex;
  flex-direction: column;
  gap: 4px;
  min-width: 0;
}
.name {
  font-size: 13px;
  font-weight: 600;
}
</style>
