<script setup lang="ts">
import { X } from '@lucide/vue';
import { useTemplateRef, watch } from 'vue';
import AppButton from '../components/AppButton.vue';
import AppNotice from '../components/AppNotice.vue';
import { common } from '../messages.ts';
import { dismiss, type Toast, toasts } from '../stores/toasts.ts';

// Shown anew, the stack rises above a dialog that is open.
const stack = useTemplateRef('stack');
watch(toasts, (now, before) => {
  if (now.every((toast) => before.includes(toast))) return;
  stack.value?.togglePopover(false);
  stack.value?.togglePopover(true);
});

function act({ id, action }: Toast): unknown {
  dismiss(id);
  return action?.run();
}
</script>

<template>
  <div ref="stack" popover="manual" class="toasts stack" aria-live="polite">
    <AppNotice v-for="toast in toasts" :key="toast.id" :text="toast.text" :tone="toast.tone">
      <template #actions>
        <AppButton v-if="toast.action" small @click="act(toast)">{{ toast.action.label }}</AppButton>
        <AppButton small variant="quiet" :icon="X" :label="common('close')" @click="dismiss(toast.id)" />
      </template>
    </AppNotice>
  </div>
</template>

<style scoped>
.toasts {
  position: fixed;
  inset: auto 20px 20px auto;

  max-width: min(460px, 90vw);
  padding: 0;
  overflow: visible;
  border: 0;
  background: none;
  color: inherit;
}
.toasts > * {
  box-shadow:
    var(--shadow),
    0 0 0 1px var(--line);
}
</style>
