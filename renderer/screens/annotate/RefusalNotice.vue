<script setup lang="ts">
import { computed } from 'vue';
import type { Edit } from '../../../src/studio/edit/edits.ts';
import { type Gaps, mapGaps, overlay, UNKNOWN } from '../../../src/text/gaps.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { say } from '../../i18n.ts';
import { useOutbox } from '../../stores/outbox.ts';
import { useProject } from '../../stores/project.ts';
import { excerptOf, ownDecisions } from './card.ts';
import { contestedOf } from './cuts.ts';
import { actionName, t } from './messages.ts';

const CONTEXT = 30;

const emit = defineEmits<{ settled: [] }>();
const outbox = useOutbox();
const project = useProject();
/** One sentence at a time. */
const first = computed(() => outbox.refused[0]);
const edits = computed(() =>
  outbox.refused.map(({ edit }) => edit).filter(({ sentence }) => sentence === first.value.edit.sentence),
);
const { data } = useQuery('sentence/get', () =>
  first.value ? { sentence: first.value.edit.sentence } : null,
);
const stored = computed(() =>
  data.value?.id === first.value?.edit.sentence && data.value?.state !== 'retired' ? data.value : undefined,
);

/** The edits as they would be made on what is stored now. */
function rebased(own: Gaps): Edit[] {
  return edits.value.map((edit) => {
    if (!('gaps' in edit)) return { ...edit, seen: undefined };
    const base = own;
    own = mapGaps(base, (gap, i) =>
      edit.gaps[i] !== edit.base[i] || (edit.action === 'confirm' && edit.gaps[i] !== UNKNOWN)
        ? (edit.gaps[i] ?? gap)
        : gap,
    );
    // Confirming vouches only for the gaps that were asked.
    const gaps =
      edit.action === 'confirm' ? mapGaps(own, (gap, i) => (edit.gaps[i] === UNKNOWN ? UNKNOWN : gap)) : own;
    return { ...edit, base, gaps, seen: undefined };
  });
}

const sides = computed(() => {
  if (!stored.value) return [];
  const { shown, text } = stored.value;
  const own = ownDecisions(stored.value, project.may('lead'));
  const mine = overlay(rebased(own).findLast((edit) => 'gaps' in edit)?.gaps ?? own, shown);
  const differing = contestedOf([shown, mine]);
  const start = Math.max(0, (differing[0] ?? 0) - CONTEXT);
  const side = (gaps: Gaps) => ({
    ...excerptOf([...text], gaps, { start, end: (differing.at(-1) ?? 0) + CONTEXT }),
    accent: differing.map((gap) => gap - start),
  });
  return [
    { name: t('refusal.stored'), ...side(shown) },
    ...(differing.length ? [{ name: t('refusal.yours'), ...side(mine) }] : []),
  ];
});

function valuesOf(edit: Edit): unknown[] {
  if (edit.action === 'attributes') return edit.attributes.flatMap((word) => Object.values(word));
  return edit.action === 'flag' ? [edit.note] : [];
}

/** What was typed, which the cuts above do not show. */
const typed = computed(() =>
  edits.value.flatMap((edit) => {
    const texts = valuesOf(edit).filter((value) => typeof value === 'string');
    return texts.length ? `${actionName(edit.action)}: ${texts.join(' ')}` : [];
  }),
);

function settle(insist: boolean): void {
  const again = insist ? rebased(ownDecisions(stored.value!, project.may('lead'))) : [];
  outbox.dismiss(first.value.edit.sentence);
  again.forEach(outbox.send);
  emit('settled');
}
</script>

<template>
  <AppNotice v-if="first" tone="warning" role="alert">
    <div class="stack">
      <p>
        <strong>{{ t('refusal.title') }}</strong> {{ say(first.failure.text) }}
      </p>
      <dl class="pairs">
        <template v-for="{ name, ...segmented } in sides" :key="name">
          <dt>{{ name }}</dt>
          <dd><SegmentedText v-bind="segmented" /></dd>
        </template>
        <template v-for="(text, i) in typed" :key="i">
          <dt>{{ t('refusal.yours') }}</dt>
          <dd>{{ text }}</dd>
        </template>
      </dl>
      <div class="row">
        <AppButton v-if="stored" small @click="settle(true)">{{ t('refusal.insist') }}</AppButton>
        <AppButton small @click="settle(false)">{{ t('refusal.discard') }}</AppButton>
      </div>
    </div>
  </AppNotice>
</template>

<style scoped>
.stack {
  gap: 8px;
  white-space: normal;
}

.segmented {
  font-size: 18px;
}
</style>
