<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { useRoute } from 'vue-router';
import { viewpoint } from '../api/client.ts';
import { connection } from '../api/events.ts';
import AppNotice from '../components/AppNotice.vue';
import { common } from '../messages.ts';
import FileNotices from '../screens/backups/FileNotices.vue';
import { useJobs } from '../stores/jobs.ts';
import { useOutbox } from '../stores/outbox.ts';
import { useProject } from '../stores/project.ts';
import SideBar from './SideBar.vue';
import ToastStack from './ToastStack.vue';

const project = useProject();
// These have to be listening before the first event.
useJobs();
const outbox = useOutbox();
const route = useRoute();
const main = useTemplateRef('main');

// Tab then leads into the new screen, unless that takes the focus itself.
watch(
  () => route.path,
  () => main.value?.focus({ preventScroll: true }),
);
</script>

<template>
  <div class="shell">
    <SideBar v-if="project.summary" :summary="project.summary" />
    <main ref="main" tabindex="-1">
      <AppNotice v-if="outbox.handedOver" class="connection" tone="warning" :text="common('handedOver')" />
      <AppNotice
        v-else-if="connection !== 'online'"
        class="connection"
        tone="danger"
        :text="common(connection)"
      />
      <AppNotice v-else-if="project.failure" class="connection" :failure="project.failure" />
      <AppNotice
        v-else-if="outbox.refused.length && $route.path !== '/annotate'"
        class="connection"
        tone="warning"
        :text="common('refused')"
      >
        <template #actions
          ><RouterLink to="/annotate">{{ common('review') }}</RouterLink></template
        >
      </AppNotice>
      <FileNotices v-if="project.ready && project.may('lead')" />
      <RouterView v-if="project.summary || (project.ready && $route.path === '/start')" :key="viewpoint" />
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
  outline: none;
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
