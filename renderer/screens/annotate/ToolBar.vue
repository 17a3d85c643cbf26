<script setup lang="ts">
import { ArrowLeft, Ban, BookPlus, Flag, History, Merge, Redo2, Split, Undo2 } from '@lucide/vue';
import { computed } from 'vue';
import AppButton from '../../components/AppButton.vue';
import { capOf, type CommandName, COMMANDS } from './commands.ts';
import { usePress } from './keys.ts';
import { t } from './messages.ts';
import { hasRows } from './rows.ts';
import { useWorkbench } from './workbench.ts';

const TOOLS = [
  ['back', ArrowLeft],
  ['undo', Undo2],
  ['redo', Redo2],
  ['flag', Flag],
  ['addWord', BookPlus],
  ['history', History],
  ['split', Split],
  ['join', Merge],
  ['exclude', Ban],
] as const;

const workbench = useWorkbench();
const press = usePress();
// The bar is the same for card after card, and is drawn again only if one of these changes.
const isExcluded = computed(() => workbench.card?.state === 'excluded');
const hasFields = computed(() => !!workbench.card?.scheme.fields.length);
const hasCandidates = computed(() => !!workbench.card && hasRows(workbench.card));
const confirming = computed(() =>
  workbench.hasUnseen ? 'showRest' : workbench.card?.span ? 'confirmWord' : 'confirm',
);

const keyOf = (name: CommandName) => COMMANDS[name].keys[0];
const labelOf = (name: CommandName) =>
  name === 'exclude' ? t(isExcluded.value ? 'actions.include' : 'actions.exclude') : t(`commands.${name}`);

const hints = computed(() =>
  hasFields.value
    ? (['nextDoubt', 'numbered', 'toggle', 'byWord', 'toWord'] as const)
    : (['toggle', 'numbered', 'nextDoubt', 'move'] as const),
);

function click(name: CommandName): void {
  workbench.closeInPlace();
  press(keyOf(name));
}
</script>

<template>
  <div class="row tools" data-toolbar>
    <AppButton variant="primary" @click="click('confirm')">
      {{ t(`tools.${confirming}`) }}
      <kbd aria-hidden="true">Enter</kbd>
    </AppButton>
    <AppButton @click="click('skip')">{{ t('tools.skip') }} <kbd aria-hidden="true">N</kbd></AppButton>
    <div class="row push icons">
      <AppButton
        v-for="[name, icon] in TOOLS"
        :key="name"
        variant="quiet"
        :icon="icon"
        :label="`${labelOf(name)} (${capOf(keyOf(name))})`"
        :data-repeats="name === 'back' || undefined"
        @click="click(name)"
      />
    </div>
    <p class="row muted small hints">
      <span v-for="name in hints" :key="name">
        <kbd v-for="key in COMMANDS[name].shown ?? COMMANDS[name].keys" :key="key">{{ capOf(key) }}</kbd>
        {{ t(name === 'numbered' && hasCandidates ? 'hints.candidate' : `hints.${name}`) }}
      </span>
    </p>
  </div>
</template>

<style scoped>
.tools {
  position: sticky;
  z-index: 2;
  bottom: 0;
  padding: 12px 0 14px;
  background: var(--bg);
}
.icons {
  gap: 0;
}
.icons .button {
  min-height: 31px;
}
.hints {
  flex-basis: 100%;
  gap: 4px 18px;
}
.hints kbd {
  margin-right: 3px;
}
</style>
