<script setup lang="ts">
import { ArrowLeft, Ban, BookPlus, Flag, History, Merge, Redo2, Split, Tags, Undo2 } from '@lucide/vue';
import AppButton from '../../components/AppButton.vue';
import type { Card } from './card.ts';
import { capOf, type CommandName, COMMANDS } from './commands.ts';
import { usePress } from './keys.ts';
import { t } from './messages.ts';
import { useWorkbench } from './workbench.ts';

const TOOLS = [
  ['back', ArrowLeft],
  ['undo', Undo2],
  ['redo', Redo2],
  ['flag', Flag],
  ['addWord', BookPlus],
  ['tagging', Tags],
  ['history', History],
  ['split', Split],
  ['join', Merge],
  ['exclude', Ban],
] as const;

const props = defineProps<{ card: Card }>();
const workbench = useWorkbench();
const press = usePress();
const keyOf = (name: CommandName) => COMMANDS[name].keys[0];
const labelOf = (name: CommandName) =>
  name === 'exclude'
    ? t(props.card.state === 'excluded' ? 'actions.include' : 'actions.exclude')
    : t(`commands.${name}`);

function click(name: CommandName): void {
  if (workbench.panel === 'pos') workbench.panel = null;
  press(keyOf(name));
}
</script>

<template>
  <div class="row tools">
    <AppButton variant="primary" @click="click('confirm')">
      {{ t(card.span ? 'tools.confirmWord' : 'tools.confirm') }} <kbd aria-hidden="true">Enter</kbd>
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
        :aria-pressed="name === 'tagging' ? workbench.tagging : undefined"
        @click="click(name)"
      />
    </div>
    <p class="row muted small hints">
      <span v-for="name in ['toggle', 'numbered', 'nextDoubt', 'move'] as const" :key="name">
        <kbd v-for="key in COMMANDS[name].shown ?? COMMANDS[name].keys" :key="key">{{ capOf(key) }}</kbd>
        {{ t(`hints.${name}`) }}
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
