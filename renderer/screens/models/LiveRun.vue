<script setup lang="ts">
import { computed, onMounted, useTemplateRef } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import NoteList from '../../components/NoteList.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatNumber } from '../../i18n.ts';
import { isOver, useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import CurveCharts from './CurveCharts.vue';
import type { TrainingJob } from './describe.ts';
import { t } from './messages.ts';
import RunOutcome from './RunOutcome.vue';

const props = defineProps<{ job: TrainingJob }>();

const [jobs, project] = [useJobs(), useProject()];

const outcome = computed(() => {
  const { result } = props.job;
  return !result || 'runs' in result ? result : { runs: [result], notes: [] };
});
/** A job that goes on to try raw text starts a second time. */
const events = computed(() => {
  const { training } = props.job;
  return training.slice(
    Math.max(
      0,
      training.findLastIndex(({ type }) => type === 'start'),
    ),
  );
});
const start = computed(() => events.value.find((event) => event.type === 'start'));
const curve = computed(() => events.value.filter((event) => event.type === 'point'));
const notes = computed(() => {
  const said = props.job.training.flatMap((event) => (event.type === 'note' ? event.text : []));
  return [...new Map([...said, ...(outcome.value?.notes ?? [])].map((note) => [note.en, note])).values()];
});
const epoch = computed(() => curve.value.at(-1)?.epoch ?? 0);
const status = computed(() => {
  if (props.job.progress?.stage === 'scoring') return t('live.scoring');
  if (props.job.progress?.stage === 'reading') return t('live.rawText');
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
</script>

<template>
  <AppCard
    ref="card"
    :title="t(isOver(job) ? 'live.last' : 'live.title')"
    :lead="isOver(job) ? undefined : status"
  >
    <template #actions>
      <AppButton v-if="!isOver(job)" variant="danger" @click="jobs.cancel(job.id)">
        {{ t('live.cancel') }}
      </AppButton>
    </template>
    <ProgressBar
      v-if="!isOver(job)"
      :label="t('live.title')"
      :value="job.progress?.stage === 'training' ? job.progress.fraction : undefined"
    />
    <AppNotice :failure="job.failure" />
    <AppNotice
      v-if="job.state === 'cancelled'"
      :text="t(job.committed ? 'live.textCancelled' : 'live.cancelled')"
    />
    <RunOutcome v-if="outcome" :ids="outcome.runs.map(({ id }) => id)" />
    <CurveCharts
      v-if="start && !outcome"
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
