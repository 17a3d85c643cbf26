<script setup lang="ts">
import { storeToRefs } from 'pinia';
import { nextTick, onMounted, onUnmounted, useTemplateRef, watchEffect } from 'vue';
import { useRouter } from 'vue-router';
import { say } from '../../i18n.ts';
import PrecedentPanel from '../search/PrecedentPanel.vue';
import { useEditorAddress } from './address.ts';
import DictionaryDialog from './DictionaryDialog.vue';
import FlagDialog from './FlagDialog.vue';
import HistoryDialog from './HistoryDialog.vue';
import { useEditorKeys } from './keys.ts';
import { t } from './messages.ts';
import PacePanel from './PacePanel.vue';
import QueueBar from './QueueBar.vue';
import QueueEnd from './QueueEnd.vue';
import RecurringOffer from './RecurringOffer.vue';
import RefusalNotice from './RefusalNotice.vue';
import screen from './screen.ts';
import SentenceSheet from './SentenceSheet.vue';
import ShortcutSheet from './ShortcutSheet.vue';
import { useSuggestions } from './suggest.ts';
import ToolBar from './ToolBar.vue';
import WordPanel from './WordPanel.vue';
import { useWorkbench } from './workbench.ts';

const workbench = useWorkbench();
const { card } = storeToRefs(workbench);
const editor = useTemplateRef('editor');

/** With the focus here and not on a button, Enter confirms. */
const focus = () => editor.value?.focus({ preventScroll: true });
useEditorKeys(focus);

useSuggestions();
useEditorAddress();
// This hears a click on the link to the editor too, which leads nowhere new.
onUnmounted(useRouter().afterEach(() => void nextTick(focus)));
// A tick later, because a dialog that closes gives the focus back to the button that opened it.
watchEffect(() => workbench.panel ?? nextTick(focus));
onMounted(() => (workbench.visible = true));
onUnmounted(() => ([workbench.panel, workbench.visible] = [null, false]));
</script>

<template>
  <div class="workbench" :class="{ 'with-fields': card?.scheme.fields.length }">
    <h1 class="visually-hidden">{{ say(screen.title) }}</h1>
    <QueueBar class="bar" />
    <div class="stack">
      <RefusalNotice @settled="focus" />
      <div
        ref="editor"
        class="editor stack"
        role="application"
        tabindex="0"
        :aria-label="t('editor')"
        :aria-busy="workbench.waits > 0"
        @click="focus"
      >
        <SentenceSheet v-if="card" :card="card" />
        <QueueEnd v-else />
        <ToolBar v-if="card" />
      </div>
    </div>
    <div class="stack side">
      <div class="lookups">
        <WordPanel v-if="card?.scheme.fields.length" :card="card" />
        <PrecedentPanel
          v-if="card?.shown"
          :item="card"
          :gaps="card.shown"
          :gap="Math.max(1, Math.min(card.cursor, card.shown.length)) - 1"
        />
      </div>
      <RecurringOffer />
      <PacePanel class="pace" />
    </div>
    <ShortcutSheet />
    <DictionaryDialog />
    <template v-if="card">
      <FlagDialog :card="card" />
      <HistoryDialog :card="card" />
    </template>
  </div>
</template>

<style scoped>
.workbench {
  display: grid;
  grid-template: auto 1fr / minmax(0, 1fr) clamp(220px, 23.5vw, 300px);
  gap: 14px 24px;
  max-width: 1680px;
  min-height: 100vh;
  margin: 0 auto;
  padding: 16px 24px 0;
}
.with-fields {
  grid-template-columns: minmax(0, 1fr) clamp(220px, 20vw, 300px);
  gap: 10px 16px;
  padding-inline: 16px;
}
.bar {
  grid-column: 1 / -1;
}
.editor {
  flex: 1;
  gap: 0;
  outline: none;
}
.editor:focus :deep(.sheet) {
  border-color: var(--line-strong);
}
.side {
  gap: 20px;
  justify-content: space-between;
  min-width: 0;
  padding-bottom: 16px;
}
.lookups {
  flex: 1;
  min-height: 0;
  overflow-y: auto;
  contain: content;
}
@media (min-width: 961px) {
  .side {
    position: sticky;
    top: 16px;
    height: calc(100vh - 66px);
  }
}
/* The candidates and the precedents need the room more. */
@media (max-height: 720px) {
  .with-fields .pace {
    display: none;
  }
}
@media (max-width: 960px) {
  /* A word's candidates must stay beside the sentence. */
  .workbench:not(.with-fields) {
    grid-template-columns: minmax(0, 1fr);
  }
}
</style>
