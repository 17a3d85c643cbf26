<script setup lang="ts">
import { CircleAlert, CircleCheckBig, CloudOff, FilePlus } from '@lucide/vue';
import { computed } from 'vue';
import { connection } from '../../api/events.ts';
import AppButton from '../../components/AppButton.vue';
import EmptyState from '../../components/EmptyState.vue';
import { say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

const project = useProject();
const workbench = useWorkbench();
const source = computed(() => workbench.feed?.source);
const mode = computed(() => source.value?.mode ?? 'sentence');
const ranked = computed(() => mode.value === 'sentence' || mode.value === 'word');
</script>

<template>
  <div class="sheet card">
    <p v-if="workbench.waits" class="muted">{{ common('loading') }}</p>
    <EmptyState
      v-else-if="connection !== 'online'"
      :icon="CloudOff"
      :title="t('end.offline')"
      :text="t('end.offlineText')"
    />
    <EmptyState
      v-else-if="workbench.failure"
      :icon="CircleAlert"
      :title="t('end.failed')"
      :text="say(workbench.failure.text)"
    >
      <AppButton variant="primary" @click="workbench.advance()">{{ t('end.toQueue') }}</AppButton>
    </EmptyState>
    <EmptyState
      v-else-if="!project.sentences"
      :icon="FilePlus"
      :title="t('end.noText')"
      :text="t('end.noTextText')"
    >
      <AppButton v-if="project.may('lead')" variant="primary" to="/import">{{ t('end.import') }}</AppButton>
    </EmptyState>
    <EmptyState
      v-else
      :icon="CircleCheckBig"
      :title="t(`end.${mode}`)"
      :text="t(ranked ? 'end.rankedText' : 'end.listText')"
    >
      <AppButton v-if="workbench.index" @click="workbench.back()">{{ t('tools.back') }}</AppButton>
      <AppButton v-if="!ranked || source?.document || source?.source" variant="primary" to="/annotate">{{
        t('end.toQueue')
      }}</AppButton>
      <AppButton v-if="ranked" to="/annotate?mode=skipped">{{ t('end.toSkipped') }}</AppButton>
      <AppButton v-if="ranked && project.may('lead')" to="/import">{{ t('end.import') }}</AppButton>
    </EmptyState>
  </div>
</template>

<style scoped>
.sheet {
  display: grid;
  place-items: center;
  min-height: 380px;
}
</style>
