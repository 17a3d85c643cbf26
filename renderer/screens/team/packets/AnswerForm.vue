<script setup lang="ts">
import { reactive, ref } from 'vue';
import type { PacketProgress } from '../../../../src/studio/packets/answer.ts';
import { call } from '../../../api/client.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import FormField from '../../../components/FormField.vue';
import PathField from '../../../components/PathField.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import { useOutbox } from '../../../stores/outbox.ts';
import { useProject } from '../../../stores/project.ts';
import { t } from './messages.ts';
import { projectFolder } from './place.ts';

defineProps<{ progress: PacketProgress }>();
const outbox = useOutbox();
const form = reactive({ file: `${useProject().summary!.name}.kanswers`, folder: projectFolder() });
const saved = ref<string>();

async function save(): Promise<void> {
  saved.value = undefined;
  await outbox.settled();
  saved.value = (await call('packets/answer', form)).path;
}
</script>

<template>
  <AppCard class="answers" :title="t('own.title')" :lead="t('own.text')">
    <p>{{ t('own.progress', { finished: progress.finished, n: progress.sentences }) }}</p>
    <ProgressBar
      :label="t('own.progress', { finished: progress.finished, n: progress.sentences })"
      :value="progress.finished / progress.sentences"
    />
    <form class="stack" @submit.prevent="save">
      <FormField :label="t('file')"><input v-model="form.file" required /></FormField>
      <PathField v-model="form.folder" :label="t('folder')" kind="folder" />
      <AppNotice v-if="saved" tone="success" :text="t('saved', { path: saved })" />
      <div class="row">
        <AppButton type="submit" variant="primary" :disabled="!form.folder">{{ t('own.submit') }}</AppButton>
        <AppButton v-if="progress.finished < progress.sentences" to="/annotate">{{
          t('own.annotate')
        }}</AppButton>
      </div>
    </form>
  </AppCard>
</template>

<style scoped>
.answers {
  max-width: 640px;
}
</style>
