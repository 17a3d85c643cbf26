<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import type { JobState } from '../../../src/studio/session/runner.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import NoteList from '../../components/NoteList.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatNumber } from '../../i18n.ts';
import { isOver, useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import CurveCharts from './CurveCharts.vue';
import { t } from './messages.ts';

const props = defineProps<{ job: JobState<'train' | 'improve'> }>();

const [jobs, project] = [useJobs(), useProject()];

const start = computed(() => props.job.training.find((event) => event.type === 'start'));
const curve = computed(() => props.job.training.filter((event) => event.type === 'point'));
const notes = computed(
  () =>
    props.job.result?.record.notes ??
    props.job.training.flatMap((event) => (event.type === 'note' ? event.text : [])),
);
const epoch = computed(() => curve.value.at(-1)?.epoch ?? 0);
const status = computed(() => {
  if (props.job.progress?.stage === 'scoring') return t('live.scoring');
  if (!start.value) return t('live.preparing');
  const { epochs, backend, trials } = start.value;
  if (trials) {
    const trial = Math.min(trials, Math.floor((epoch.value / epochs) * trials) + 1);
    return t('live.trial', { trial, trials, backend });
  }
  return t('live.epoch', { epoch: formatNumber(epoch.value, 1), epochs, backend });
});
// A long form would otherwise hide what came of its button.
const card = useTemplateRef('card');
onMounted(() => isOver(props.job) || card.value?.$el.scrollIntoView({ block: 'nearest' }));

const inUse = computed(() => props.job.result?.id === project.summary?.model?.run);
</script>

<template>
  <AppCard ref="card" :title="t('live.title')" :lead="isOver(job) ? undefined : status">
    <template #actions>
      <AppButton v-if="!isOver(job)" variant="danger" @click="jobs.cancel(job.id)">
        {{ t('live.cancel') }}
      </AppButton>
    </template>
    <ProgressBar
      v-if="!isOver(job)"
      :label="t('live.title')"
      :value="job.progress?.stage === 'scoring' ? undefined : job.progress?.fraction"
    />
    <AppNotice :failure="job.failure" />
    <AppNotice v-if="job.state === 'cancelled'" :text="t('live.cancelled')" />
    <AppNotice v-if="job.result && inUse" tone="success" :text="t('live.done', { id: `${job.result.id}` })">
      <template #actions>
        <AppButton small to="/evaluate">{{ t('live.evaluate') }}</AppButton>
      </template>
    </AppNotice>
    <AppNotice v-else-if="job.result?.record.heldBack" tone="warning" :text="job.result.record.heldBack">
      <template #actions>
        <AppButton small @click="change('runs/activate', { run: job.result.id })">{{
          t('runs.useAnyway')
        }}</AppButton>
      </template>
    </AppNotice>
    <CurveCharts
      v-if="start"
      :curve="curve"
      :epochs="start.epochs"
      :has-dev="!!project.summary?.splits.dev.complete"
    />
    <NoteList :notes="notes" />
  </AppCard>
</template>

<style scoped>
.card {
  scroll-margin-bottom: 280px;
}
</style>
