<script setup lang="ts">
import { X } from '@lucide/vue';
import { computed } from 'vue';
import type { RunSettings } from '../../../src/studio/models/settings.ts';
import { located } from '../../../src/text/message.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import PageHeader from '../../components/PageHeader.vue';
import { usePlace } from '../../place.ts';
import { isOver, useJobs } from '../../stores/jobs.ts';
import { describeSettings, type TrainingJob } from './describe.ts';
import FileJobs from './FileJobs.vue';
import LiveRun from './LiveRun.vue';
import { t } from './messages.ts';
import ModelInUse from './ModelInUse.vue';
import RunList from './RunList.vue';
import StartRun from './StartRun.vue';

const jobs = useJobs();

const runs = computed(() =>
  jobs.all.filter((job): job is TrainingJob => job.task === 'train' || job.task === 'improve'),
);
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

/** Raw text beside the project's own. */
const text = usePlace('train.text', '');
const paths = computed(() => (text.value ? [text.value] : []));

const nameOf = (job: TrainingJob) => describeSettings(job.input as RunSettings) || t('live.title');
const start = async (settings: RunSettings) => jobs.track(await call('train/start', settings));
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <ModelInUse>
      <StartRun v-model="text" :paths="paths" :busy="busy" :start="start" />
    </ModelInUse>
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
    <FileJobs :paths="paths" />
  </div>
</template>
