<script setup lang="ts">
import { ref, watch } from 'vue';
import { type Failure, toFailure } from '../../src/text/message.ts';
import { useAction } from '../action.ts';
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
  /** It ends in the file's extension. */
  suffix: string;
  /** Gives no path where it only starts the work. */
  save: (place: Place) => Promise<{ path: string } | undefined>;
}>();
const emit = defineEmits<{ close: [] }>();
const project = useProject().summary!;

const extension = props.suffix.slice(props.suffix.lastIndexOf('.'));
const folder = ref(splitPath(project.path).folder);
const name = ref(project.name + props.suffix);
const failure = ref<Failure>();
const native = useProject().nativeDialogs.includes('save');
const open = ref(!native);

// The question whether to replace a file belongs to its path.
watch([folder, name], () => (failure.value = undefined), { flush: 'sync' });

const { run: submit, busy } = useAction(async (overwrite: boolean) => {
  const place = { folder: folder.value, name: name.value, overwrite };
  failure.value = undefined;
  try {
    const saved = await props.save(place);
    if (saved) toast(common('save.done', saved), 'success');
    open.value = false;
  } catch (error) {
    if (place.folder === folder.value && place.name === name.value) failure.value = toFailure(error);
  }
});

/** The page's own dialog opens only to show what went wrong. */
async function askNatively(): Promise<void> {
  const from = folder.value + name.value;
  const path = await call('files/pick', { title: props.title, kind: 'save', extension, from });
  if (path) {
    ({ folder: folder.value, name: name.value } = splitPath(path));
    // The system has asked about replacing this path, but not about one that the extension is yet to be added to.
    await submit(path.endsWith(extension));
  }
  if (failure.value) open.value = true;
  else emit('close');
}

if (native) void askNatively();
</script>

<template>
  <!-- The dialog closes itself before it goes, which gives the focus back. -->
  <AppDialog v-model="open" :title="title" @close="emit('close')">
    <AppForm class="stack" @submit="submit(false)">
      <FormField :label="common('save.name')"><input v-model="name" required /></FormField>
      <PathField v-model="folder" :label="common('save.folder')" kind="folder" />
      <JobStatus :label="title" :job="{ running: busy, failure }" />
      <div class="row">
        <AppButton v-if="failure?.code === 'exists'" variant="danger" @click="submit(true)">{{
          common('save.replace')
        }}</AppButton>
        <AppButton class="push" type="submit" variant="primary">{{ common('save.save') }}</AppButton>
      </div>
    </AppForm>
  </AppDialog>
</template>
