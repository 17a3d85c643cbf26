<script setup lang="ts">
import { CircleAlert, CircleCheckBig, CloudOff, FilePlus, ListEnd, Lock } from '@lucide/vue';
import { computed } from 'vue';
import { connection } from '../../api/events.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import EmptyState from '../../components/EmptyState.vue';
import { say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import { isRanked } from './feed.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

const project = useProject();
const workbench = useWorkbench();
const source = computed(() => workbench.feed?.source);
const mode = computed(() => source.value?.mode ?? 'sentence');
const ranked = computed(() => isRanked(mode.value));

// A list also ends when its sentences have been passed over, and then they are still in it.
const { data: isEmpty, loading } = useQuery('queue/isEmpty', () => {
  const list = mode.value;
  return workbench.waits || isRanked(list) || list === 'document' ? null : { ...source.value, mode: list };
});
</script>

<template>
  <div class="sheet card">
    <EmptyState
      v-if="connection === 'revoked'"
      :icon="Lock"
      :title="t('end.revoked')"
      :text="t('end.revokedText')"
    />
    <p v-else-if="workbench.waits || loading" class="muted">{{ common('loading') }}</p>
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
      v-else-if="!project.sentences && !project.summary?.isPacket"
      :icon="FilePlus"
      :title="t('end.noText')"
      :text="t('end.noTextText')"
    >
      <AppButton v-if="project.may('lead')" variant="primary" to="/import">{{ t('end.import') }}</AppButton>
    </EmptyState>
    <EmptyState
      v-else-if="isEmpty === false"
      :icon="ListEnd"
      :title="t('end.passed')"
      :text="t('end.passedText')"
    >
      <AppButton variant="primary" @click="workbench.begin(source!)">{{ t('end.again') }}</AppButton>
      <AppButton to="/annotate">{{ t('end.toQueue') }}</AppButton>
    </EmptyState>
    <EmptyState
      v-else
      :icon="CircleCheckBig"
      :title="source?.split && ranked ? t('end.split', { split: source.split }) : t(`end.${mode}`)"
      :text="t(!ranked ? 'end.listText' : project.summary?.isPacket ? 'end.packetText' : 'end.rankedText')"
    >
      <AppButton v-if="workbench.index" @click="workbench.back()">{{ t('tools.back') }}</AppButton>
      <AppButton
        v-if="!ranked || source?.document || source?.source || source?.split"
        variant="primary"
        to="/annotate"
        >{{ t('end.toQueue') }}</AppButton
      >
      <AppButton v-if="ranked" to="/annotate?mode=skipped">{{ t('end.toSkipped') }}</AppButton>
      <AppButton v-if="project.summary?.isPacket" :variant="ranked ? 'primary' : undefined" to="/packets">{{
        t('end.saveAnswers')
      }}</AppButton>
      <AppButton v-else-if="ranked && project.may('lead')" to="/import">{{ t('end.import') }}</AppButton>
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
