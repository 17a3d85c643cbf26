<script setup lang="ts">
defineProps<{ title?: string; lead?: string }>();
</script>

<template>
  <section class="card stack">
    <header v-if="title" class="row">
      <div class="heading">
        <h2>{{ title }}</h2>
        <p v-if="lead" class="muted">{{ lead }}</p>
      </div>
      <slot name="actions" />
    </header>
    <slot />
  </section>
</template>
