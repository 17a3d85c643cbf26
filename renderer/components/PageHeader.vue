<script setup lang="ts">
import { useRoute } from 'vue-router';
import { say } from '../i18n.ts';
import { screenAt } from '../screens.ts';

defineProps<{ lead: string }>();
const { title } = screenAt(useRoute().path)!;
</script>

<template>
  <header class="row">
    <div class="heading">
      <h1>{{ say(title) }}</h1>
      <p class="muted">{{ lead }}</p>
    </div>
    <slot />
  </header>
</template>

<style scoped>
p {
  max-width: 62em;
  margin-top: 4px;
}
</style>
