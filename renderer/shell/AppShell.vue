<script setup lang="ts">
import { connection } from '../api/events.ts';
import AppNotice from '../components/AppNotice.vue';
import { t } from '../messages.ts';
import { useJobs } from '../stores/jobs.ts';
import { useProject } from '../stores/project.ts';
import SideBar from './SideBar.vue';
import ToastStack from './ToastStack.vue';

const project = useProject();
// It has to be listening before the first event.
useJobs();
</script>

<template>
  <div class="shell">
    <SideBar v-if="project.summary" :summary="project.summary" />
    <main>
      <AppNotice v-if="connection !== 'online'" class="connection" tone="danger" :text="t(connection)" />
      <RouterView v-if="project.summary || $route.path === '/start'" :key="project.summary?.uid" />
      <ToastStack />
    </main>
  </div>
</template>

<style scoped>
.shell {
  display: flex;
  min-height: 100vh;
}
main {
  flex: 1;
  min-width: 0;
}
main > .connection {
  position: sticky;
  top: 0;
  z-index: 5;
  border-radius: 0;
}
</style>
