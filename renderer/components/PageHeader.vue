<script setup lang="ts">
import { computed } from 'vue';
import { useRoute } from 'vue-router';
import { say } from '../i18n.ts';
import { screenAt, tabsOf } from '../screens.ts';

defineProps<{ lead: string }>();
const screen = screenAt(useRoute().path)!;
const tabs = computed(() => tabsOf(screen));
</script>

<template>
  <nav v-if="tabs.length > 1" class="tabs" :aria-label="say(tabs[0].title)">
    <RouterLink v-for="tab in tabs" :key="tab.path" :to="tab.path">{{ say(tab.title) }}</RouterLink>
  </nav>
  <header class="row">
    <div class="heading">
      <h1>{{ say(screen.title) }}</h1>
      <p class="muted">{{ lead }}</p>
    </div>
    <slot />
  </header>
</template>

<style scoped>
.tabs {
  display: flex;
  gap: 22px;
  border-bottom: 1px solid var(--line);
}
.tabs a {
  margin-bottom: -1px;
  padding: 2px 0 8px;
  border-bottom: 2px solid transparent;
  color: var(--muted);
  font-weight: 500;
  text-decoration: none;
  &[aria-current] {
    border-color: var(--cut);
    color: var(--text);
  }
}
p {
  max-width: 62em;
  margin-top: 4px;
}
</style>
