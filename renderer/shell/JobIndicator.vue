<script setup lang="ts">
import { X } from '@lucide/vue';
import type { JobState } from '../../src/studio/jobs/runner.ts';
import AppButton from '../components/AppButton.vue';
import ProgressBar from '../components/ProgressBar.vue';
import { t } from '../messages.ts';
import { useJobs } from '../stores/jobs.ts';

const NAMED = [
  'preview',
  'import',
  'export',
  'deal',
  'train',
  'pretrain',
  'improve',
  'distill',
  'update',
  'evaluate',
  'crossValidate',
  'forecast',
  'rank',
  'assign',
  'pack',
  'merge',
  'audit',
] as const;

const jobs = useJobs();

function nameOf({ task }: JobState): string {
  const named = NAMED.find((name) => name === task);
  return named ? t(`tasks.${named}`) : t('jobs.other');
}
</script>

<template>
  <section v-if="jobs.active.length" class="stack small" :aria-label="t('jobs.title')">
    <div v-for="job in jobs.active" :key="job.id">
      <div class="row muted">
        {{ nameOf(job) }}
        <AppButton
          v-if="!job.automatic"
          class="push"
          small
          variant="quiet"
          :icon="X"
          :label="t('jobs.cancel', { job: nameOf(job) })"
          @click="jobs.cancel(job.id)"
        />
      </div>
      <ProgressBar :label="nameOf(job)" :value="job.progress?.fraction" />
    </div>
  </section>
</template>

<style scoped>
section {
  padding: 0 10px;
}
.row {
  min-height: 28px;
}
</style>
