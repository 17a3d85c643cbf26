<script setup lang="ts">
import { Cpu, X } from '@lucide/vue';
import { computed } from 'vue';
import type { JobState } from '../../../src/studio/session/runner.ts';
import type { RunSettings } from '../../../src/studio/models/settings.ts';
import { located } from '../../../src/text/message.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import { common } from '../../messages.ts';
import { isOver, useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import { describeSettings } from './describe.ts';
import LiveRun from './LiveRun.vue';
import { t } from './messages.ts';
import RunForm from './RunForm.vue';
import RunList from './RunList.vue';

const [jobs, project] = [useJobs(), useProject()];

const runs = computed(() => jobs.all.filter((job): job is JobState<'train'> => job.task === 'train'));
/** The run under way, else the last that was not taken out of the queue. */
const shown = computed(
  () =>
    runs.value.find((job) => !isOver(job)) ??
    runs.value.findLast((job) => job.state !== 'cancelled' || !job.waited || job.training.length),
);
const busy = computed(() => runs.value.some((job) => !isOver(job)));
const others = computed(() => runs.value.filter((job) => job !== shown.value));
const queued = computed(() => others.value.filter((job) => !isOver(job)));
/** Refused when their turn came, so nobody may have seen it, and the list of runs has no row for them. */
const refused = computed(() =>
  others.value.filter((job) => job.waited && job.failure && !job.training.length),
);

const nameOf = (job: JobState) => describeSettings(job.input as RunSettings) || t('form.title');
const start = async (settings: RunSettings) => jobs.track(await call('train/start', settings));
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <RunForm v-if="project.summary?.splits.train.gaps" :busy="busy" :start="start" />
    <EmptyState v-else :icon="Cpu" :title="t('empty.title')" :text="t('empty.text')">
      <AppButton v-if="project.sentences" variant="primary" to="/annotate">{{
        common('go.annotate')
      }}</AppButton>
      <AppButton to="/import">{{ common('go.import') }}</AppButton>
    </EmptyState>
    <LiveRun v-if="shown" :key="shown.id" :job="shown" />
    <AppCard v-if="queued.length" :title="t('live.queued')">
      <ol class="plain">
        <li v-for="(job, i) in queued" :key="job.id" class="row">
          <span class="badge">{{ i + 1 }}</span>
          {{ nameOf(job) }}
          <AppButton class="push" small variant="quiet" :icon="X" @click="jobs.cancel(job.id)">{{
            t('live.unqueue')
          }}</AppButton>
        </li>
      </ol>
    </AppCard>
    <AppCard v-if="refused.length" :title="t('live.refused')">
      <AppNotice
        v-for="job in refused"
        :key="job.id"
        :failure="{ text: located(nameOf(job), job.failure!.text) }"
      />
    </AppCard>
    <RunList :busy="busy" :start="start" />
  </div>
</template>
