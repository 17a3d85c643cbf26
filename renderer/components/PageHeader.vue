<script setup lang="ts">
defineProps<{ title: string; lead?: string }>();
</script>

<template>
  <header class="row">
    <div>
      <h1>{{ title }}</h1>
      <p v-if="lead" class="muted">{{ lead }}</p>
    </div>
    <div class="row push"><slot /></div>
  </header>
</template>

<style scoped>
p {
  max-width: 62em;
  margin-top: 4px;
}
</style>
