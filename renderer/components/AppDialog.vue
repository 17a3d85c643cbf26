<script setup lang="ts">
import { X } from '@lucide/vue';
import { useId, useTemplateRef, watchPostEffect } from 'vue';
import { common } from '../messages.ts';
import AppButton from './AppButton.vue';

defineProps<{ title: string; wide?: boolean }>();
const open = defineModel<boolean>({ required: true });
const dialog = useTemplateRef('dialog');
const heading = useId();

watchPostEffect(() => (open.value ? dialog.value?.showModal() : dialog.value?.close()));
</script>

<template>
  <dialog ref="dialog" :class="{ wide }" :aria-labelledby="heading" @cancel="open = false" @keydown.stop>
    <div v-if="open" class="stack">
      <h2 :id="heading">{{ title }}</h2>
      <slot />
      <div v-if="$slots.actions" class="row actions"><slot name="actions" /></div>
      <!-- Last, so that the content takes the focus. -->
      <AppButton class="close" variant="quiet" :icon="X" :label="common('close')" @click="open = false" />
    </div>
  </dialog>
</template>

<style scoped>
dialog {
  width: 520px;
  padding: 22px 24px;
  border: 1px solid var(--line);
  border-radius: var(--radius-large);
  background: var(--surface);
  box-shadow: var(--shadow);
  color: var(--text);
  font: 14px/1.6 var(--font);
  &.wide {
    width: 860px;
  }
  &::backdrop {
    background: #14120e73;
  }
}
h2 {
  padding-inline-end: 32px;
  font: 600 19px/1.4 var(--font-text);
}
.actions {
  justify-content: end;
  margin-top: 6px;
}
.close {
  position: absolute;
  inset: 18px 16px auto auto;
}
</style>
