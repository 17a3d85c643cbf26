<script setup lang="ts">
import { FileUp, FolderSearch } from '@lucide/vue';
import { useEventListener, useFileDialog } from '@vueuse/core';
import { ref } from 'vue';
import AppButton from '../../components/AppButton.vue';
import EmptyState from '../../components/EmptyState.vue';
import PathDialog from '../../components/PathDialog.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';
import { type Chosen, droppedFiles, upload } from './upload.ts';

export interface Selection {
  paths: string[];
  /** What to call it. */
  label: string;
  /** The server's folder for dropped files, which means nothing to the user. */
  folder?: string;
}

const emit = defineEmits<{ select: [selection: Selection] }>();
const over = ref(false);
const browsing = ref(false);
const sending = ref<number>();

async function send(files: Chosen[]): Promise<void> {
  if (!files.length) return toast(t('drop.empty'), 'warning');
  const { tops: names, ...sent } = await upload(files, (fraction) => (sending.value = fraction)).finally(
    () => (sending.value = undefined),
  );
  emit('select', { ...sent, label: names.slice(0, 3).join(', ') + (names.length > 3 ? ', …' : '') });
}

const dialog = useFileDialog({ reset: true });
dialog.onChange((files) => files?.length && void send([...files].map((file) => [file.name, file])));

// The whole window takes the drop: a miss would have the browser open the file.
useEventListener('dragover', (event) => {
  event.preventDefault();
  over.value = true;
});
useEventListener('dragleave', () => (over.value = false));
useEventListener('drop', (event) => {
  event.preventDefault();
  over.value = false;
  if (event.dataTransfer) void droppedFiles(event.dataTransfer).then(send);
});
</script>

<template>
  <div class="zone" :class="{ over }">
    <EmptyState :title="t('drop.title')" :text="t('drop.text')" :icon="FileUp">
      <AppButton variant="primary" @click="dialog.open()">{{ t('drop.files') }}</AppButton>
      <AppButton :icon="FolderSearch" @click="browsing = true">{{ t('drop.browse') }}</AppButton>
    </EmptyState>
    <ProgressBar v-if="sending !== undefined" :label="t('drop.sending')" :value="sending" />
    <PathDialog
      v-model="browsing"
      :title="t('drop.browse')"
      kind="any"
      @pick="emit('select', { paths: [$event], label: $event })"
    />
  </div>
</template>

<style scoped>
.zone {
  border: 2px dashed var(--line-strong);
  border-radius: var(--radius-large);
}
.over {
  border-color: var(--accent);
  background: var(--accent-soft);
}
</style>
