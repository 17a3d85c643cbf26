<script setup lang="ts">
import { Check, Undo2 } from '@lucide/vue';
import { computed, nextTick, shallowRef, useTemplateRef } from 'vue';
import { RouterLink } from 'vue-router';
import type { Finding } from '../../../src/studio/audit/findings.ts';
import type { Excerpt } from '../../../src/studio/excerpt.ts';
import { spellCutting } from '../../../src/text/cutting.ts';
import { CUT, type Gaps, overlay, slicer, UNKNOWN } from '../../../src/text/gaps.ts';
import { useAction } from '../../action.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { formatNumber } from '../../i18n.ts';
import { editorLink, searchLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { toast } from '../../stores/toasts.ts';
import { toastDone, undoEntry } from '../../undo.ts';
import ExcerptText from '../search/ExcerptText.vue';
import FixDialog from '../search/FixDialog.vue';
import { t as searchT } from '../search/messages.ts';
import { applyFixes, withFix } from '../search/step.ts';
import { t } from './messages.ts';

/** `done`: it has left the list that it is shown in. */
const props = defineProps<{ finding: Finding; done: boolean }>();
const emit = defineEmits<{ handle: [] }>();

const row = useTemplateRef('row');
const editing = shallowRef<Excerpt | null>(null);

const words = computed(() => {
  const { text, gold, from, start, end } = props.finding;
  return {
    text: slicer(text)({ start: start - from, end: end - from }),
    gaps: gold.slice(start - from, end - from - 1),
  };
});
const variantLink = (gaps: Gaps) =>
  searchLink(spellCutting({ text: props.finding.variation!.text, marks: CUT + gaps + CUT }), {
    mode: 'cut',
    within: 'gold',
  });

/** Goes on to the same button of the next finding, so that a list is worked through with one key for each. */
const { run: handle } = useAction(async (button: number, act: () => Promise<unknown>) => {
  emit('handle');
  await act();
  await nextTick();
  const next = (props.done && row.value?.nextElementSibling) || row.value;
  const buttons = next?.querySelectorAll<HTMLElement>('.actions button');
  (buttons?.[button] ?? buttons?.[0])?.focus();
});

const fix = (marks: string) =>
  handle(0, async () => {
    const { entry, already, voted, skipped } = await applyFixes([withFix(props.finding, marks)]);
    const [refused] = [...skipped, ...voted];
    await nextTick();
    if (refused) toast(t('findings.skipped', { why: searchT(`fix.why.${refused.why}`) }), 'warning');
    else if (already) toast(t('findings.unchanged'), 'warning');
    else if (props.finding.state !== 'fixed') toastDone(t('findings.elsewhere'), entry);
  });

function intend(): Promise<void> {
  const { sentence, gap, state } = props.finding;
  return handle(1, () => change('audit/intend', { sentence, gap, intended: state !== 'intended' }));
}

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
        <AppButton small :icon="Check" @click="fix(UNKNOWN + finding.proposed + UNKNOWN)">{{
          t('findings.accept')
        }}</AppButton>
        <AppButton small @click="intend">{{
          t(finding.state === 'intended' ? 'findings.unintend' : 'findings.intend')
        }}</AppButton>
        <AppButton small variant="quiet" @click="editing = finding">{{ t('findings.edit') }}</AppButton>
      </template>
    </div>
    <p class="change">
      <span class="visually-hidden">{{ t('findings.now') }}</span>
      <SegmentedText :text="words.text" :gaps="words.gaps" />
      <template v-if="finding.state !== 'fixed'">
        <span class="muted" role="img" :aria-label="t('findings.proposed')">→</span>
        <SegmentedText :text="words.text" :gaps="overlay(finding.proposed, words.gaps)" />
      </template>
    </p>
    <ExcerptText class="sentence" :excerpt="finding" />
    <p class="why row small muted">
      <span v-if="finding.margin !== null">{{
        t('findings.doubted', { margin: formatNumber(finding.margin, 1) })
      }}</span>
      <span v-if="finding.variation" class="row">
        {{ t('findings.variation') }}
        <RouterLink
          v-for="{ gaps, count } in finding.variation.variants"
          :key="gaps"
          class="badge"
          :to="variantLink(gaps)"
        >
          <SegmentedText :text="finding.variation.text" :gaps="gaps" />
          {{ t('findings.times', { n: count }) }}
        </RouterLink>
      </span>
      <span
        v-if="finding.split !== 'train'"
        class="badge warning"
        :title="t('findings.heldOut', { split: finding.split })"
      >
        {{ finding.split }}
      </span>
      <RouterLink
        class="push"
        :to="editorLink(finding.sentence, finding.gap + 1)"
        :title="common('openInEditor')"
      >
        {{ finding.label }}
      </RouterLink>
    </p>
    <FixDialog v-model="editing" @one="(_, marks) => fix(marks)" />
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
a.badge {
  padding-block: 0;
  color: var(--text);
  font-size: 13px;
  text-decoration: none;
}
</style>
