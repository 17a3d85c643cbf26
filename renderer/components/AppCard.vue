<script setup lang="ts">
defineProps<{ title?: string; lead?: string }>();
</script>

<template>
  <section class="card stack">
    <header v-if="title" class="row">
      <div>
        <h2>{{ title }}</h2>
        <p v-if="lead" class="muted">{{ lead }}</p>
      </div>
      <div class="row push"><slot name="actions" /></div>
    </header>
    <slot />
  </section>
</template>

<style scoped>
.card {
  min-width: 0;
  padding: 18px 20px;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
}
</style>
