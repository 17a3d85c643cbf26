<script setup lang="ts">
import { ref } from 'vue';
import { common } from '../messages.ts';
import AppButton from './AppButton.vue';
import FormField from './FormField.vue';
import PathDialog from './PathDialog.vue';

defineProps<{ label: string; kind: 'file' | 'folder' | 'any'; hint?: string; extension?: string }>();
const path = defineModel<string>({ required: true });
const browsing = ref(false);
</script>

<template>
  <div class="path">
    <FormField :label="label"><input v-model="path" spellcheck="false" /></FormField>
    <AppButton @click="browsing = true">{{ common('picker.browse') }}</AppButton>
    <p v-if="hint" class="muted small">{{ hint }}</p>
    <PathDialog
      v-model="browsing"
      :title="label"
      :kind="kind"
      :extension="extension"
      :from="path"
      @pick="path = $event"
    />
  </div>
</template>

<style scoped>
.path {
  display: grid;
  grid-template-columns: 1fr auto;
  align-items: end;
  gap: 4px 8px;
}
p {
  grid-column: 1 / -1;
}
</style>
