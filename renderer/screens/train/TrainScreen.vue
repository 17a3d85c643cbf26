<script setup lang="ts">
import { Cpu, X } from '@lucide/vue';
import { computed, reactive } from 'vue';
import type { JobState } from '../../../src/studio/session/runner.ts';
import type { RunSettings } from '../../../src/studio/models/runs.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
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
const asked = reactive(new Map<number, RunSettings>());

const runs = computed(() => jobs.all.filter((job): job is JobState<'train'> => job.task === 'train'));
/** The run under way, else the last that got as far as starting or failing. */
const shown = computed(
  () =>
    runs.value.find((job) => !isOver(job)) ??
    runs.value.findLast((job) => job.state !== 'cancelled' || job.training.length),
);
const queued = computed(() => runs.value.filter((job) => !isOver(job) && job !== shown.value));

async function start(settings: RunSettings): Promise<void> {
  const job = await call('train/start', settings);
  asked.set(job.id, settings);
  jobs.track(job);
}
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <RunForm v-if="project.summary?.splits.train.gaps" :busy="!!shown && !isOver(shown)" @start="start" />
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
          {{ describeSettings(asked.get(job.id) ?? {}) || t('form.title') }}
          <AppButton class="push" small variant="quiet" :icon="X" @click="jobs.cancel(job.id)">{{
            t('live.unqueue')
          }}</AppButton>
        </li>
      </ol>
    </AppCard>
    <RunList />
  </div>
</template>
