<script setup lang="ts">
import { ref } from 'vue';
import type { PacketProgress } from '../../../../src/studio/packets/answer.ts';
import { call } from '../../../api/client.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import SaveDialog from '../../../components/SaveDialog.vue';
import type { Place } from '../../../paths.ts';
import { useOutbox } from '../../../stores/outbox.ts';
import { t } from './messages.ts';

defineProps<{ progress: PacketProgress }>();
const outbox = useOutbox();
const saving = ref(false);

async function save({ name, ...place }: Place) {
  await outbox.settled();
  return call('packets/answer', { ...place, file: name });
}
</script>

<template>
  <AppCard class="answers" :title="t('own.title')" :lead="t('own.text')">
    <p>{{ t('own.progress', { finished: progress.finished, n: progress.sentences }) }}</p>
    <ProgressBar
      :label="t('own.progress', { finished: progress.finished, n: progress.sentences })"
      :value="progress.finished / progress.sentences"
    />
    <AppNotice v-if="progress.outside" tone="warning" :text="t('own.outside', { n: progress.outside })" />
    <div class="row">
      <AppButton variant="primary" @click="saving = true">{{ t('own.submit') }}</AppButton>
      <AppButton v-if="progress.finished < progress.sentences" to="/annotate">{{
        t('own.annotate')
      }}</AppButton>
    </div>
    <SaveDialog
      v-if="saving"
      :title="t('own.title')"
      suffix=".kanswers"
      :save="save"
      @close="saving = false"
    />
  </AppCard>
</template>

<style scoped>
.answers {
  max-width: 640px;
}
</style>
