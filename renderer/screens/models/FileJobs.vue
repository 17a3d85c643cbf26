<script setup lang="ts">
import { Sprout } from '@lucide/vue';
import { computed } from 'vue';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import PageHeader from '../../components/PageHeader.vue';
import PathField from '../../components/PathField.vue';
import { formatNumber } from '../../i18n.ts';
import { common } from '../../file-job-messages.ts';
import type { Place } from '../../paths.ts';
import { usePlace } from '../../place.ts';
import { useLatest } from '../../stores/job.ts';
import { useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import LiveRun from '../models/LiveRun.vue';
import FileJob from './FileJob.vue';
import { t } from './messages.ts';

const [jobs, project] = [useJobs(), useProject()];
const [improving, distilling, pretraining] = [
  useLatest('improve'),
  useLatest('distill'),
  useLatest('pretrain'),
];
const path = usePlace('improve.path', '');

const paths = computed(() => (path.value ? [path.value] : []));
const train = computed(() => project.summary?.splits.train);
const distilled = computed(() => {
  const { out, bytes = 0, dev } = distilling.result ?? {};
  const size = formatNumber(bytes / 1e6, 2);
  return out && t(dev ? 'distill.scored' : 'distill.done', { out, size, f1: formatNumber(dev?.f1 ?? 0, 2) });
});
const pretrained = computed(() => {
  const { out, perplexity = 0 } = pretraining.result ?? {};
  return out && t('pretrain.done', { out, perplexity: formatNumber(perplexity, 1) });
});

const improve = async () => jobs.track(await call('improve/start', { paths: paths.value }));
const distill = async (place: Place) =>
  jobs.track(await call('distill/start', { ...place, paths: paths.value }));
const pretrain = async (place: Place) =>
  jobs.track(await call('pretrain/start', { ...place, paths: paths.value }));
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <AppCard :title="t('text.title')" :lead="t('text.own', { n: train?.sentences ?? 0 })">
      <PathField v-model="path" :label="t('text.more')" :hint="t('text.hint')" kind="any" />
    </AppCard>
    <AppCard :title="t('improve.title')" :lead="t('improve.lead')">
      <AppNotice v-if="!train?.gaps" :text="t('improve.noGold')">
        <template #actions>
          <AppButton small to="/annotate">{{ common('go.annotate') }}</AppButton>
        </template>
      </AppNotice>
      <div v-else class="row">
        <AppButton variant="primary" :icon="Sprout" :disabled="improving.running" @click="improve">
          {{ t('improve.start') }}
        </AppButton>
      </div>
    </AppCard>
    <LiveRun v-if="improving.state" :key="improving.state.id" :job="improving.state" />
    <div class="columns uneven">
      <FileJob
        kind="distill"
        suffix="-tiny.kmodel"
        :done="distilled"
        :lacking="project.summary?.model ? undefined : t('distill.noModel')"
        :start="distill"
      />
      <FileJob kind="pretrain" suffix=".klm" :done="pretrained" :start="pretrain" />
    </div>
  </div>
</template>
