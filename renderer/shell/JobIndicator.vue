<script setup lang="ts">
import { X } from '@lucide/vue';
import type { JobState } from '../../src/studio/session/runner.ts';
import AppButton from '../components/AppButton.vue';
import ProgressBar from '../components/ProgressBar.vue';
import { common } from '../messages.ts';
import { useJobs } from '../stores/jobs.ts';

const jobs = useJobs();

const nameOf = ({ task }: JobState) => common(`tasks.${task}`);
</script>

<template>
  <section v-if="jobs.active.length" class="stack small" :aria-label="common('jobs.title')">
    <div v-for="job in jobs.active" :key="job.id" :title="nameOf(job)">
      <div class="row muted">
        <span class="name">{{ nameOf(job) }}</span>
        <AppButton
          v-if="!job.automatic"
          class="push"
          small
          variant="quiet"
          :icon="X"
          :label="common('jobs.cancel', { job: nameOf(job) })"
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
@media (max-width: 1150px) {
  section {
    padding: 0 5px;
  }
  .name {
    display: none;
  }
}
</style>
