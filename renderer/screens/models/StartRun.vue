<script setup lang="ts">
import { Play } from '@lucide/vue';
import { computed } from 'vue';
import type { RunSettings } from '../../../src/studio/models/settings.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import PathField from '../../components/PathField.vue';
import { say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { fileName } from '../../paths.ts';
import { useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import FoldedPart from './FoldedPart.vue';
import { t } from './messages.ts';
import RunForm from './RunForm.vue';

const props = defineProps<{
  paths: string[];
  busy: boolean;
  start: (settings: RunSettings) => Promise<unknown>;
}>();
const text = defineModel<string>({ required: true });
const [jobs, project] = [useJobs(), useProject()];
const { data: model } = useQuery('models/in-use');

const hasGold = computed(() => !!project.summary?.splits.train.gaps);
const from = computed(() => (model.value ? say(model.value.nextStart) : t('start.scratch')));

async function startBest(): Promise<void> {
  if (!props.busy) jobs.track(await call('improve/start', { paths: props.paths }));
}
</script>

<template>
  <div v-if="hasGold" class="row start">
    <!-- While a run is under way it is not `disabled`, which would take the focus from it. -->
    <AppButton variant="primary" :icon="Play" :aria-disabled="busy || undefined" @click="startBest">{{
      t('start.button')
    }}</AppButton>
    <p class="muted heading">
      {{ from }} {{ t(model?.usesRawText ? 'start.keepsText' : 'start.triesText') }}
    </p>
  </div>
  <div v-else class="row start">
    <AppButton v-if="project.sentences" variant="primary" to="/annotate">{{
      common('go.annotate')
    }}</AppButton>
    <AppButton to="/import">{{ common('go.import') }}</AppButton>
    <p class="muted heading">{{ t('start.noGold') }}</p>
  </div>
  <FoldedPart name="text" :title="text ? t('start.withText', { name: fileName(text) }) : t('start.addText')">
    <PathField v-model="text" :label="t('start.text')" :hint="t('start.textHint')" kind="any" />
  </FoldedPart>
  <FoldedPart v-if="hasGold" v-slot="{ open }" name="form" :title="t('form.title')">
    <RunForm v-if="open" :paths="paths" :busy="busy" :start="start" />
  </FoldedPart>
</template>

<style scoped>
.start {
  gap: 8px 14px;
  margin-bottom: 4px;
}
</style>
