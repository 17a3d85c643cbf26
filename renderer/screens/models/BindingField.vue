<script setup lang="ts">
import { ref, shallowRef, watchEffect } from 'vue';
import { type Failure, toFailure } from '../../../src/text/message.ts';
import { useAction } from '../../action.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import PathField from '../../components/PathField.vue';
import { unlessComposing } from '../../keyboard.ts';
import { t } from './messages.ts';

const props = defineProps<{ saved?: string | null }>();
const folder = ref('');
watchEffect(() => props.saved && (folder.value = props.saved));
const failure = shallowRef<Failure>();

const { run: save, busy: checking } = useAction(async (wanted: string | null) => {
  if (wanted === '') return;
  failure.value = undefined;
  try {
    folder.value = (await change('train/binding', { folder: wanted })).binding ?? '';
  } catch (error) {
    failure.value = toFailure(error);
  }
});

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
