<script setup lang="ts">
import type { JobState } from '../../src/studio/session/runner.ts';
import type { Failure } from '../../src/text/message.ts';
import AppNotice from './AppNotice.vue';
import ProgressBar from './ProgressBar.vue';

/** A job's progress while it runs, and its failure afterwards. */
defineProps<{ label: string; job: { running: boolean; failure?: Failure; state?: JobState } }>();
</script>

<template>
  <ProgressBar v-if="job.running" :label="label" :value="job.state?.progress?.fraction" />
  <AppNotice v-else :failure="job.failure" />
</template>
