<script setup lang="ts">
import { ref } from 'vue';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { call } from '../api/client.ts';
import { common } from '../messages.ts';
import { type Place, splitPath } from '../paths.ts';
import { useProject } from '../stores/project.ts';
import { toast } from '../stores/toasts.ts';
import AppButton from './AppButton.vue';
import AppDialog from './AppDialog.vue';
import AppForm from './AppForm.vue';
import FormField from './FormField.vue';
import JobStatus from './JobStatus.vue';
import PathField from './PathField.vue';

/** Asks where to put a file: beside the project, under its name and `suffix`, unless changed. */
const props = defineProps<{
  title: string;
  suffix: string;
  /** Gives no path where it only starts the work. */
  save: (place: Place) => Promise<{ path: string } | undefined>;
}>();
const emit = defineEmits<{ close: [] }>();
const project = useProject().summary!;

const folder = ref(splitPath(project.path).folder);
const name = ref(project.name + props.suffix);
const failure = ref<Failure>();
const native = useProject().nativeDialogs.includes('save');
const open = ref(!native);
const saving = ref(false);

async function submit(): Promise<void> {
  if (saving.value) return;
  [saving.value, failure.value] = [true, undefined];
  try {
    const saved = await props.save({ folder: folder.value, name: name.value });
    if (saved) toast(common('save.done', saved), 'success');
    open.value = false;
  } catch (error) {
    failure.value = toFailure(error);
  }
  saving.value = false;
}

/** The page's own dialog opens only to show what went wrong. */
async function askNatively(): Promise<void> {
  const path = await call('files/pick', {
    title: props.title,
    kind: 'save',
    from: folder.value + name.value,
  });
  if (path) {
    ({ folder: folder.value, name: name.value } = splitPath(path));
    await submit();
  }
  if (failure.value) open.value = true;
  else emit('close');
}

if (native) void askNatively();
</script>

<template>
  <!-- The dialog closes itself before it goes, which gives the focus back. -->
  <AppDialog v-model="open" :title="title" @close="emit('close')">
    <AppForm class="stack" @submit="submit">
      <FormField :label="common('save.name')"><input v-model="name" required /></FormField>
      <PathField v-model="folder" :label="common('save.folder')" kind="folder" />
      <JobStatus :label="title" :job="{ running: saving, failure }" />
      <AppButton class="push" type="submit" variant="primary">{{ common('save.save') }}</AppButton>
    </AppForm>
  </AppDialog>
</template>
