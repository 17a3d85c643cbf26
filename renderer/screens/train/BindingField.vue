<script setup lang="ts">
import { ref, shallowRef, watchEffect } from 'vue';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import PathField from '../../components/PathField.vue';
import { unlessComposing } from '../../keyboard.ts';
import { t } from './messages.ts';

const props = defineProps<{ saved?: string | null }>();
const emit = defineEmits<{ changed: [] }>();
const folder = ref('');
watchEffect(() => props.saved && (folder.value = props.saved));
const checking = ref(false);
const failure = shallowRef<Failure>();

async function save(wanted: string | null): Promise<void> {
  if (checking.value || wanted === '') return;
  [checking.value, failure.value] = [true, undefined];
  try {
    folder.value = (await call('train/binding', { folder: wanted })).binding ?? '';
    emit('changed');
  } catch (error) {
    failure.value = toFailure(error);
  }
  checking.value = false;
}

/** Enter in the field would otherwise start a run. */
function saveOnEnter(event: KeyboardEvent): void {
  if (event.target instanceof HTMLInputElement && !event.target.closest('dialog'))
    unlessComposing(event, () => save(folder.value));
}
</script>

<template>
  <div class="stack">
    <PathField
      v-model="folder"
      :label="t('binding.folder')"
      :hint="t('binding.hint')"
      kind="folder"
      @keydown.enter="saveOnEnter"
    />
    <div class="row">
      <AppButton small :disabled="!folder" @click="save(folder)">{{ t('binding.use') }}</AppButton>
      <AppButton v-if="saved" small variant="quiet" @click="save(null)">{{ t('binding.forget') }}</AppButton>
      <span class="muted small" role="status">{{ checking ? t('binding.checking') : '' }}</span>
    </div>
    <AppNotice :failure="failure" />
  </div>
</template>
