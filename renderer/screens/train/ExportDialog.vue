<script setup lang="ts">
import { ref } from 'vue';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import PathField from '../../components/PathField.vue';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { fileName } from './describe.ts';
import { t } from './messages.ts';

const props = defineProps<{ run: number }>();
const emit = defineEmits<{ close: [] }>();
const { path, name: projectName } = useProject().summary!;

const folder = ref(path.slice(0, -fileName(path).length));
const name = ref(`${projectName}-${props.run}.kmodel`);
const failure = ref<Failure>();

async function save(): Promise<void> {
  try {
    const saved = await call('runs/export', { run: props.run, folder: folder.value, name: name.value });
    toast(t('files.exported', saved), 'success');
    emit('close');
  } catch (error) {
    failure.value = toFailure(error);
  }
}
</script>

<template>
  <AppDialog model-value :title="t('runs.export', { id: String(run) })" @update:model-value="emit('close')">
    <form class="stack" @submit.prevent="save">
      <FormField :label="t('files.name')"><input v-model="name" required /></FormField>
      <PathField v-model="folder" :label="t('files.folder')" kind="folder" />
      <AppNotice :failure="failure" />
      <AppButton class="push" type="submit" variant="primary">{{ t('files.export') }}</AppButton>
    </form>
  </AppDialog>
</template>
