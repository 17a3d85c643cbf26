<script setup lang="ts">
import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/vue';
import { computed } from 'vue';
import type { Failure, Message } from '../../src/text/message.ts';
import { say } from '../i18n.ts';
import type { Tone } from '../stores/toasts.ts';

const ICONS = { info: Info, success: CircleCheck, warning: TriangleAlert, danger: CircleAlert };

/** It shows `failure`, `text` or its slot, and nothing without one. */
const props = defineProps<{ text?: Message | string; failure?: Failure | null; tone?: Tone }>();
const shown = computed(() => props.tone ?? (props.failure ? 'danger' : 'info'));
</script>

<template>
  <div
    v-if="failure || text || $slots.default"
    class="notice"
    :class="shown"
    :role="shown === 'danger' ? 'alert' : 'status'"
  >
    <component :is="ICONS[shown]" :size="17" aria-hidden="true" />
    <div class="text">{{ say(failure?.text ?? text ?? '') }}<slot /></div>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.notice {
  display: flex;
  align-items: center;
  gap: 10px;
  padding: 9px 13px;
  border-radius: var(--radius);
  background: var(--tone-soft);
}
svg {
  color: var(--tone);
}
.text {
  flex: 1;
  min-width: 0;
  overflow-wrap: anywhere;
  white-space: pre-line;
}
</style>
