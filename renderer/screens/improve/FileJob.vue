<script setup lang="ts">
import { ref } from 'vue';
import type { JobState } from '../../../src/studio/jobs/runner.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import { say } from '../../i18n.ts';
import { isOver, useJobs } from '../../stores/jobs.ts';
import { t } from './messages.ts';

/** A card for a long job that writes one file. `lacking` says why it cannot start. */
const props = defineProps<{
  kind: 'distill' | 'pretrain';
  suffix: string;
  job?: JobState<'distill' | 'pretrain'>;
  done?: string;
  lacking?: string;
  start: (place: { folder: string; name: string }) => Promise<unknown>;
}>();
const jobs = useJobs();
const asking = ref(false);

const save = async (place: { folder: string; name: string }) => void (await props.start(place));
</script>

<template>
  <AppCard :title="t(`${kind}.title`)" :lead="t(`${kind}.lead`)">
    <ProgressBar
      v-if="job && !isOver(job)"
      :label="t(`${kind}.title`)"
      :value="job.progress?.stage === 'training' ? job.progress.fraction : undefined"
    />
    <AppNotice :failure="job?.failure" />
    <AppNotice :text="job?.state === 'cancelled' ? t(`${kind}.cancelled`) : lacking" />
    <AppNotice tone="success" :text="done" />
    <p v-for="(note, i) in job?.result?.notes" :key="i" class="muted small">{{ say(note) }}</p>
    <div v-if="!lacking" class="row">
      <!-- One button for both, so that the focus stays on it. -->
      <AppButton
        :variant="job && !isOver(job) ? 'danger' : undefined"
        @click="job && !isOver(job) ? jobs.cancel(job.id) : (asking = true)"
      >
        {{ t(`${kind}.${job && !isOver(job) ? 'cancel' : 'start'}`) }}
      </AppButton>
    </div>
    <SaveDialog
      v-if="asking"
      :title="t(`${kind}.title`)"
      :suffix="suffix"
      :save="save"
      @close="asking = false"
    />
  </AppCard>
</template>
