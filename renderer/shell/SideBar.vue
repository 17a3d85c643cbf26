<script setup lang="ts">
import { ChevronsUpDown, Settings } from '@lucide/vue';
import { computed, ref } from 'vue';
import { useRoute } from 'vue-router';
import type { ProjectSummary } from '../../src/studio/overview/summary.ts';
import { say } from '../i18n.ts';
import { common } from '../messages.ts';
import { entryOf, type Screen, screenAt, SCREENS, tabsOf } from '../screens.ts';
import { useProject } from '../stores/project.ts';
import JobIndicator from './JobIndicator.vue';
import SettingsDialog from './SettingsDialog.vue';

defineProps<{ summary: ProjectSummary }>();
const project = useProject();
const settings = ref(false);
const route = useRoute();
/** An entry leads to the first of its tabs that is on offer. */
const listed = computed(() =>
  SCREENS.filter((screen) => screen.order !== undefined && tabsOf(screen)[0] === screen),
);
const iconOf = (screen: Screen) => screenAt(entryOf(screen))!.icon;
const isCurrent = (screen: Screen) => tabsOf(screen).some(({ path }) => path === route.path);
const groupOf = (i: number) => Math.floor(listed.value[i].order! / 100);
</script>

<template>
  <nav :aria-label="common('screens')">
    <component
      :is="project.may('lead') ? 'RouterLink' : 'div'"
      to="/start"
      class="option project"
      :title="project.may('lead') ? common('switchProject') : undefined"
    >
      <img src="/icon.svg" alt="" width="30" height="30" />
      <span class="name wide">
        <strong>Kireme</strong>
        <span class="muted small truncate">{{ summary.name }}</span>
        <span v-if="summary.you.role !== 'lead'" class="muted small truncate">{{
          common('signedIn', { name: summary.you.name })
        }}</span>
      </span>
      <ChevronsUpDown v-if="project.may('lead')" :size="14" class="muted push wide" aria-hidden="true" />
    </component>
    <ul class="plain">
      <li
        v-for="(screen, i) in listed"
        :key="screen.path"
        :class="{ first: i && groupOf(i) !== groupOf(i - 1) }"
      >
        <RouterLink
          :to="screen.path"
          class="option"
          :title="say(screen.title)"
          :aria-current="isCurrent(screen) ? 'page' : undefined"
        >
          <component :is="iconOf(screen)" :size="18" :stroke-width="1.75" aria-hidden="true" />
          <span class="wide">{{ say(screen.title) }}</span>
        </RouterLink>
      </li>
    </ul>
    <JobIndicator />
    <button type="button" class="option" :title="common('settings.title')" @click="settings = true">
      <Settings :size="18" :stroke-width="1.75" aria-hidden="true" />
      <span class="wide">{{ common('settings.title') }}</span>
    </button>
    <SettingsDialog v-model="settings" />
  </nav>
</template>

<style scoped>
nav {
  position: sticky;
  top: 0;
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 12px;
  width: 196px;
  height: 100vh;
  padding: 14px 10px;
  border-right: 1px solid var(--line);
  background: var(--sunken);
}
.project {
  padding: 6px;
}
.name {
  display: grid;
  line-height: 1.3;
}
strong {
  font: 600 17px/1.2 var(--font-text);
  letter-spacing: 0.02em;
}
ul {
  flex: 1;
  min-height: 80px;
  margin: -1px;
  padding: 1px;
  overflow: hidden auto;
  scrollbar-width: thin;
}
li {
  position: relative;
  margin-bottom: 2px;
  font-weight: 500;
}
.first {
  margin-top: 10px;
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
li .option[aria-current] {
  background: var(--surface);
  box-shadow: 0 0 0 1px var(--line);
  color: var(--text);
}
li [aria-current] svg {
  color: var(--cut);
}
@media (max-height: 740px) {
  li {
    margin-bottom: 0;
  }
  li .option {
    padding-block: 3px;
  }
  .first {
    margin-top: 5px;
    padding-top: 5px;
  }
}
@media (max-width: 1150px) {
  nav {
    width: 60px;
  }
  .wide {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
}
</style>
