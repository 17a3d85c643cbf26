<script setup lang="ts">
import { Check, Undo2 } from '@lucide/vue';
import { nextTick, useTemplateRef } from 'vue';
import { RouterLink } from 'vue-router';
import type { Handling } from '../../../src/studio/audit/handling.ts';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import type { Fixed } from '../../../src/studio/search/drafts.ts';
import { useAction } from '../../action.ts';
import AppButton from '../../components/AppButton.vue';
import { formatNumber } from '../../i18n.ts';
import { editorLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { toast } from '../../stores/toasts.ts';
import { toastDone, undoEntry } from '../../undo.ts';
import ExcerptText from '../search/ExcerptText.vue';
import { t as searchT } from '../search/messages.ts';
import { t } from './messages.ts';

const props = defineProps<{
  finding: Excerpt & Handling & { margin: number | null };
  /** It has left the list that it is shown in. */
  done: boolean;
  /** Where the editor's cursor goes. */
  offset: number;
  accept: () => Promise<Fixed>;
  mark: (intended: boolean) => Promise<unknown>;
}>();
const emit = defineEmits<{ handle: []; edit: [] }>();
defineSlots<{
  change(): unknown;
  variants(): unknown;
  dialog(props: { correct: (save: () => Promise<Fixed>) => Promise<void> }): unknown;
}>();

const row = useTemplateRef('row');

/** Goes on to the same button of the next finding, so that a list is worked through with one key for each. */
const { run: handle } = useAction(async (button: number, act: () => Promise<unknown>) => {
  emit('handle');
  await act();
  await nextTick();
  const next = (props.done && row.value?.nextElementSibling) || row.value;
  const buttons = next?.querySelectorAll<HTMLElement>('.actions button');
  (buttons?.[button] ?? buttons?.[0])?.focus();
});

const correct = (save: () => Promise<Fixed>) =>
  handle(0, async () => {
    const { entry, already, voted, skipped } = await save();
    const [refused] = [...skipped, ...voted];
    await nextTick();
    if (refused) toast(t('findings.skipped', { why: searchT(`fix.why.${refused.why}`) }), 'warning');
    else if (already) toast(t('findings.unchanged'), 'warning');
    else if (props.finding.state !== 'fixed') toastDone(t('findings.elsewhere'), entry);
  });

const intend = () => handle(1, () => props.mark(props.finding.state !== 'intended'));

/** A mark that was taken off is put back as a new one. */
const undo = () => (props.finding.entry ? handle(0, () => undoEntry(props.finding.entry!)) : intend());
</script>

<template>
  <li ref="row" :class="{ done }" data-row>
    <div class="actions row">
      <template v-if="done">
        <span class="badge success" role="status">{{ t(`findings.done.${finding.state}`) }}</span>
        <AppButton v-if="finding.entry || finding.state === 'open'" small :icon="Undo2" @click="undo">{{
          common('undo')
        }}</AppButton>
      </template>
      <template v-else>
        <AppButton small :icon="Check" @click="correct(accept)">{{ t('findings.accept') }}</AppButton>
        <AppButton small @click="intend">{{
          t(finding.state === 'intended' ? 'findings.unintend' : 'findings.intend')
        }}</AppButton>
        <AppButton small variant="quiet" @click="emit('edit')">{{ t('findings.edit') }}</AppButton>
      </template>
    </div>
    <p class="change">
      <span class="visually-hidden">{{ t('findings.now') }}</span>
      <slot name="change" />
    </p>
    <ExcerptText class="sentence" :excerpt="finding" />
    <p class="why row small muted">
      <span v-if="finding.margin !== null">{{
        t('findings.doubted', { margin: formatNumber(finding.margin, 1) })
      }}</span>
      <slot name="variants" />
      <span
        v-if="finding.split !== 'train'"
        class="badge warning"
        :title="t('findings.heldOut', { split: finding.split })"
      >
        {{ finding.split }}
      </span>
      <RouterLink class="push" :to="editorLink(finding.sentence, offset)" :title="common('openInEditor')">
        {{ finding.label }}
      </RouterLink>
    </p>
    <slot name="dialog" :correct="correct" />
  </li>
</template>

<style scoped>
li {
  display: grid;
  grid-template: 'change actions' 'sentence sentence' 'why why' / 1fr auto;
  align-items: center;
  gap: 2px 16px;
  padding: 10px;
  border-top: 1px solid var(--line);
  &:focus-within {
    background: var(--hover);
  }
}
.actions {
  grid-area: actions;
}
.change {
  display: flex;
  flex-wrap: wrap;
  grid-area: change;
  align-items: baseline;
  gap: 0 14px;
  font-size: 19px;
}
.sentence {
  grid-area: sentence;
  font-size: 15px;
}
.done :is(.change, .sentence) {
  color: var(--muted);
}
.why {
  grid-area: why;
  gap: 4px 14px;
  line-height: 24px;
}
.why :deep(a.badge) {
  padding-block: 0;
  color: var(--text);
  font-size: 13px;
  text-decoration: none;
}
</style>
