<script setup lang="ts">
import { ref } from 'vue';
import type { Message } from '../../../src/text/message.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import NoteList from '../../components/NoteList.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import type { Place } from '../../paths.ts';
import { useLatest } from '../../stores/job.ts';
import { t } from './file-job-messages.ts';

/** A card for a long job that writes one file. `lacking` says why it cannot start. */
const props = defineProps<{
  kind: 'distill' | 'pretrain';
  suffix: string;
  done?: string;
  terms?: Message[];
  lacking?: string;
  start: (place: Place) => Promise<unknown>;
}>();
const job = useLatest(props.kind);
const asking = ref(false);

const save = async (place: Place) => void (await props.start(place));
</script>

<template>
  <AppCard :title="t(`${kind}.title`)" :lead="t(`${kind}.lead`)">
    <ProgressBar
      v-if="job.running"
      :label="t(`${kind}.title`)"
      :value="job.state?.progress?.stage === 'training' ? job.state.progress.fraction : undefined"
    />
    <AppNotice :failure="job.failure" />
    <AppNotice :text="job.state?.state === 'cancelled' ? t(`${kind}.cancelled`) : lacking" />
    <AppNotice v-if="done" tone="success" :text="done"><NoteList :notes="terms" /></AppNotice>
    <NoteList :notes="job.result?.notes" />
    <div v-if="!lacking" class="row">
      <!-- One button for both, so that the focus stays on it. -->
      <AppButton
        :variant="job.running ? 'danger' : undefined"
        @click="job.running ? job.cancel() : (asking = true)"
      >
        {{ t(`${kind}.${job.running ? 'cancel' : 'start'}`) }}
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
