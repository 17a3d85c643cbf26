<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue';
import { computed, shallowRef, watch } from 'vue';
import { RouterLink } from 'vue-router';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import { editorLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';
import type { Step } from './step.ts';

const props = defineProps<{ step: Step }>();
const emit = defineEmits<{ reverted: [] }>();

const state = shallowRef({ entry: props.step.entry, undone: false, skipped: 0 });
watch(
  () => props.step,
  ({ entry }) => (state.value = { entry, undone: false, skipped: 0 }),
);

const undone = computed(() =>
  state.value.skipped ? common('undoneBut', { n: state.value.skipped }) : common('undone'),
);

async function revert(): Promise<void> {
  state.value = {
    ...(await call('entry/revert', { entry: state.value.entry! })),
    undone: !state.value.undone,
  };
  emit('reverted');
}
</script>

<template>
  <AppNotice
    class="step"
    :tone="state.skipped || (step.skipped?.length && !state.undone) ? 'warning' : 'success'"
  >
    {{ state.undone ? undone : step.text() }}
    <template v-if="step.skipped?.length && !state.undone">
      {{ t('fix.skipped', { n: step.skipped.length }) }}
      <ul>
        <li v-for="{ index, sentence, label, why } in step.skipped" :key="index">
          <RouterLink :to="editorLink(sentence)">{{ label ?? sentence }}</RouterLink>:
          {{ t(`fix.why.${why}`) }}
        </li>
      </ul>
    </template>
    <template #actions>
      <AppButton v-if="state.entry" small :icon="state.undone ? Redo2 : Undo2" @click="revert">
        {{ state.undone ? common('redo') : common('undo') }}
      </AppButton>
    </template>
  </AppNotice>
</template>

<style scoped>
.step {
  position: sticky;
  top: 8px;
  z-index: 2;
  box-shadow: 0 0 0 1px var(--line);
}
ul {
  max-height: 8em;
  overflow: auto;
}
</style>
