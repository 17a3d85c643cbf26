<script setup lang="ts" generic="Subject">
import { common } from '../messages.ts';
import AppButton from './AppButton.vue';
import AppDialog from './AppDialog.vue';

/** It is open while there is a subject to ask about. `action` names the button that goes ahead. */
defineProps<{ title: string; action: string; harmless?: boolean }>();
const subject = defineModel<Subject | undefined>({ required: true });
const emit = defineEmits<{ confirm: [subject: Subject] }>();

function confirm(): void {
  emit('confirm', subject.value!);
  subject.value = undefined;
}
</script>

<template>
  <AppDialog :model-value="!!subject" :title="title" @update:model-value="subject = undefined">
    <slot v-if="subject" :subject="subject" />
    <template #actions>
      <AppButton @click="subject = undefined">{{ common('cancel') }}</AppButton>
      <AppButton :variant="harmless ? 'primary' : 'danger'" @click="confirm">{{ action }}</AppButton>
    </template>
  </AppDialog>
</template>
