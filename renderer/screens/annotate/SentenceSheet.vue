<script setup lang="ts">
import { computed } from 'vue';
import { FIELD_LABELS } from '../../../src/text/field-names.ts';
import { isComplete } from '../../../src/text/gaps.ts';
import { hasDisputedField } from '../../../src/text/gold-fields.ts';
import { STATUS } from '../../../src/text/gold.ts';
import { hasOpenField } from '../../../src/text/open-fields.ts';
import AppNotice from '../../components/AppNotice.vue';
import { say } from '../../i18n.ts';
import { type Card, GAP_DOUBT } from './card.ts';
import ChoiceList from './ChoiceList.vue';
import GapBoard from './GapBoard.vue';
import GapLegend from './GapLegend.vue';
import { percent, t } from './messages.ts';
import NeighbourList from './NeighbourList.vue';
import VerdictNotices from './VerdictNotices.vue';
import { useWorkbench } from './workbench.ts';

const props = defineProps<{ card: Card }>();
const workbench = useWorkbench();

const why = computed(() => {
  const { reason, characters, span, split } = props.card;
  if (span && !reason) return t('reasons.words');
  if (reason?.kind !== 'doubt')
    return t(
      `reasons.${reason?.kind ?? (workbench.feed?.source.mode === 'document' ? 'document' : 'opened')}`,
      { split },
    );
  if (reason.errorProbability < GAP_DOUBT) return t(span ? 'reasons.words' : 'reasons.sure');
  const chance = percent(reason.errorProbability);
  if (reason.word) {
    const word = characters.slice(reason.word.start, reason.word.end).join('');
    return t(reason.errorProbability === 1 ? 'reasons.blank' : span ? 'reasons.wordField' : 'reasons.field', {
      word,
      field: say(FIELD_LABELS[reason.word.field]),
      percent: chance,
    });
  }
  const [before, after] = characters.slice(reason.gap, reason.gap + 2);
  return t(span ? 'reasons.word' : 'reasons.doubt', { before, after, percent: chance });
});
const hasFields = computed(() => props.card.scheme.fields.length > 0);
/** Only gold is announced as finished. */
const progress = computed(() => {
  const { text, gold, decided, status, contested, shown, attributes, scheme } = props.card;
  if (status.includes(STATUS.disputed) || hasDisputedField(contested, shown)) return 'disputed';
  if (!decided || !isComplete(decided)) return undefined;
  if (hasOpenField(scheme.standard, { text, gaps: decided }, attributes, scheme.fields)) return 'cuts';
  return isComplete(gold) ? 'gold' : 'own';
});
const TONES = { gold: 'success', disputed: 'warning', own: 'info', cuts: 'info' };
</script>

<template>
  <article class="sheet card" :class="{ dense: hasFields }">
    <header class="row small">
      <span class="badge" :class="{ info: card.split !== 'train' }">{{ card.split }}</span>
      <span class="why">{{ why }}</span>
      <span v-if="progress" class="badge" :class="TONES[progress]">{{ t(`progress.${progress}`) }}</span>
      <span v-else-if="card.suggestedBy !== 'model'" class="badge">{{
        t(`suggestedBy.${card.suggestedBy}`)
      }}</span>
      <span class="muted truncate place" :title="card.label">{{ card.document.title }}</span>
    </header>
    <NeighbourList :neighbours="card.neighbours.before.slice(hasFields ? -1 : 0)" class="before" />
    <GapBoard :card="card" />
    <NeighbourList :neighbours="card.neighbours.after.slice(0, hasFields ? 1 : undefined)" />
    <AppNotice v-if="card.state !== 'active'" tone="warning" :text="t(`states.${card.state}`)" />
    <VerdictNotices :card="card" />
    <AppNotice v-if="card.changedElsewhere" tone="warning" :text="t('changedElsewhere')" />
    <AppNotice
      v-for="flag in card.flags"
      :key="flag.annotator"
      :text="t('flag.by', { name: flag.annotatorName, note: flag.note })"
    />
    <ChoiceList :card="card" />
    <GapLegend :card="card" />
  </article>
</template>

<style scoped>
.sheet {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: 10px;
  padding: 14px 22px;
}
header {
  flex-wrap: nowrap;
  padding-bottom: 12px;
  border-bottom: 1px solid var(--line);
}
.why {
  font-size: 13px;
}
.place {
  flex: 1 1 60px;
  text-align: end;
}
/* The sentence starts at the same height every time, so the eye need not look for it. */
.before {
  justify-content: end;
  height: 46px;
}
/* The fields need the height. */
.dense {
  gap: 4px;
  padding: 10px 16px;
}
.dense header {
  padding-bottom: 8px;
}
.dense .before {
  height: 24px;
}
@media (max-height: 720px) {
  .dense .before {
    display: none;
  }
}
.dense .choices {
  margin-top: 0;
  padding-top: 8px;
}
</style>
