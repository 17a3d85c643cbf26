<script setup lang="ts">
import { FIELD_LABELS } from '../../../src/text/field-names.ts';
import AppButton from '../../components/AppButton.vue';
import { say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { capOf } from './commands.ts';
import { usePress } from './keys.ts';
import { t } from './messages.ts';
import { usePicker } from './picker.ts';

const picker = usePicker();
const press = usePress();
</script>

<template>
  <div v-if="picker.editing" class="stack" role="group" :aria-label="say(FIELD_LABELS[picker.editing.field])">
    <p class="row muted small">
      {{ say(FIELD_LABELS[picker.editing.field]) }}
      <span v-if="picker.editing.prefix" class="badge info" lang="ja">{{ picker.editing.prefix }}</span>
    </p>
    <div class="row options" lang="ja">
      <AppButton
        v-for="{ key, label, isFinal, isCurrent } in picker.options"
        :key="key"
        small
        data-repeats
        :aria-pressed="isCurrent"
        @click="press(key)"
      >
        <kbd>{{ capOf(key) }}</kbd> {{ label }}{{ isFinal ? '' : '…' }}
      </AppButton>
    </div>
    <p v-if="!picker.options.length" class="muted small">{{ t('fields.noTags') }}</p>
    <div class="row options">
      <AppButton v-if="picker.mayType" small variant="quiet" @click="press('Enter')"
        ><kbd>Enter</kbd> {{ t('fields.type') }}</AppButton
      >
      <AppButton small variant="quiet" @click="press('Delete')"
        ><kbd>Del</kbd> {{ t('fields.empty') }}</AppButton
      >
      <AppButton small variant="quiet" @click="press('Escape')"
        ><kbd>Esc</kbd> {{ common('close') }}</AppButton
      >
    </div>
  </div>
</template>

<style scoped>
.stack {
  gap: 6px;
}
.options {
  gap: 4px;
}
.options .button {
  gap: 5px;
  min-height: 26px;
  padding: 0 7px 0 3px;
  font-size: 13px;
}
</style>
