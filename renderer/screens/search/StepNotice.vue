<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue';
import { computed, useTemplateRef, watch } from 'vue';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import { common } from '../../messages.ts';
import { toast } from '../../stores/toasts.ts';
import type { Step } from './step.ts';

const props = defineProps<{ step: Step; warns?: boolean }>();

const { data, loading } = useQuery('entry/state', () =>
  props.step.entry ? { entry: props.step.entry } : null,
);
const state = computed(() => (loading.value ? undefined : data.value));

async function revert(): Promise<void> {
  const { skipped } = await change('entry/revert', { entry: state.value!.last });
  if (skipped) toast(common('undoneBut', { n: skipped }), 'warning');
}

// The button comes a moment after the notice, and takes the focus that the notice was given.
const notice = useTemplateRef('notice');
watch(
  state,
  () => document.activeElement === notice.value && notice.value?.querySelector('button')?.focus(),
  { flush: 'post' },
);
</script>

<template>
  <div ref="notice" class="step" tabindex="-1">
    <AppNotice :tone="warns && !state?.undone ? 'warning' : 'success'">
      <template v-if="state?.undone">{{ common('undone') }}</template>
      <template v-else>{{ step.text() }}<slot /></template>
      <template #actions>
        <AppButton v-if="state" small :icon="state.undone ? Redo2 : Undo2" @click="revert">
          {{ state.undone ? common('redo') : common('undo') }}
        </AppButton>
      </template>
    </AppNotice>
  </div>
</template>

<style scoped>
.step {
  position: sticky;
  top: 8px;
  z-index: 2;
  border-radius: var(--radius);
  outline: none;
  box-shadow: 0 0 0 1px var(--line);
}
</style>
