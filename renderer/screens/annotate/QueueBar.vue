<script setup lang="ts">
import { Ban, Funnel, Keyboard } from '@lucide/vue';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { QueueMode } from '../../../src/studio/queue/queue.ts';
import AppButton from '../../components/AppButton.vue';
import { useProject } from '../../stores/project.ts';
import ExcludedDialog from './ExcludedDialog.vue';
import { MODES } from './feed.ts';
import { t } from './messages.ts';
import SavingBadge from './SavingBadge.vue';
import ScopeDialog from './ScopeDialog.vue';
import { useWorkbench } from './workbench.ts';

const router = useRouter();
const workbench = useWorkbench();
const project = useProject();
const source = computed(() => workbench.feed?.source);
const filtered = computed(() => !!(source.value?.document ?? source.value?.source ?? source.value?.split));
const modes = computed(() => MODES.filter((mode) => mode !== 'fields' || project.summary?.annotates.length));

function turnTo(mode: QueueMode): unknown {
  const { card } = workbench;
  const scope = source.value?.mode === 'document' ? {} : source.value;
  if (mode !== 'document') return router.push({ query: { ...scope, mode }, force: true });
  const document = source.value?.document ?? card?.document.id;
  return document ? router.push({ query: { mode, document }, force: true }) : (workbench.panel = 'scope');
}
</script>

<template>
  <div class="row">
    <div class="row modes" role="group" :aria-label="t('queue')">
      <button
        v-for="mode in modes"
        :key="mode"
        type="button"
        :aria-pressed="mode === source?.mode"
        :title="t(`modeHints.${mode}`)"
        @click="turnTo(mode)"
      >
        {{ t(`modes.${mode}`) }}
      </button>
    </div>
    <AppButton variant="quiet" :icon="Funnel" :aria-pressed="filtered" @click="workbench.panel = 'scope'">
      {{
        source?.split ? t('scope.only', { split: source.split }) : t(filtered ? 'scope.on' : 'scope.title')
      }}
    </AppButton>
    <AppButton variant="quiet" :icon="Ban" @click="workbench.panel = 'excluded'">{{
      t('excluded.button')
    }}</AppButton>
    <SavingBadge class="push" />
    <AppButton variant="quiet" :icon="Keyboard" @click="workbench.panel = 'shortcuts'"
      >{{ t('shortcuts.title') }} <kbd aria-hidden="true">?</kbd></AppButton
    >
    <ScopeDialog />
    <ExcludedDialog />
  </div>
</template>

<style scoped>
.modes {
  gap: 0 2px;
}
.modes button {
  padding: 5px 11px;
  border: 0;
  border-bottom: 2px solid transparent;
  background: none;
  color: var(--muted);
  font-weight: 500;
  cursor: pointer;
  &:hover {
    color: var(--text);
  }
  &[aria-pressed='true'] {
    border-color: var(--cut);
    color: var(--text);
  }
}
</style>
