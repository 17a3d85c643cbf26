<script setup lang="ts">
import { computed } from 'vue';
import { isComplete } from '../../../src/text/gaps.ts';
import { hasDisputedField } from '../../../src/text/gold-fields.ts';
import { STATUS } from '../../../src/text/gold.ts';
import AppNotice from '../../components/AppNotice.vue';
import { formatNumber } from '../../i18n.ts';
import { type Card, DOUBT_MARGIN } from './card.ts';
import ChoiceList from './ChoiceList.vue';
import GapBoard from './GapBoard.vue';
import GapLegend from './GapLegend.vue';
import { t } from './messages.ts';
import NeighbourList from './NeighbourList.vue';
import TagPanel from './TagPanel.vue';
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
  if (reason.margin >= DOUBT_MARGIN) return t(span ? 'reasons.words' : 'reasons.sure');
  const [before, after] = characters.slice(reason.gap, reason.gap + 2);
  return t(span ? 'reasons.word' : 'reasons.doubt', {
    before,
    after,
    margin: formatNumber(reason.margin, 2),
  });
});
/** Only gold is announced as finished. */
const progress = computed(() => {
  const { gold, decided, status, contested, shown } = props.card;
  if (status.includes(STATUS.disputed) || hasDisputedField(contested, shown)) return 'disputed';
  return !decided || !isComplete(decided) ? undefined : isComplete(gold) ? 'gold' : 'own';
});
const TONES = { gold: 'success', disputed: 'warning', own: 'info' };
</script>

<template>
  <article class="sheet card">
    <header class="row small">
      <span class="badge" :class="{ info: card.split !== 'train' }">{{ card.split }}</span>
      <span class="why">{{ why }}</span>
      <span v-if="progress" class="badge" :class="TONES[progress]">{{ t(`progress.${progress}`) }}</span>
      <span v-else-if="card.suggestedBy !== 'model'" class="badge">{{
        t(`suggestedBy.${card.suggestedBy}`)
      }}</span>
      <span class="muted truncate place" :title="card.label">{{ card.document.title }}</span>
    </header>
    <NeighbourList v-if="!workbench.tagging" :neighbours="card.neighbours.before" class="before" />
    <GapBoard :card="card" />
    <NeighbourList v-if="!workbench.tagging" :neighbours="card.neighbours.after" />
    <AppNotice v-if="card.state !== 'active'" tone="warning" :text="t(`states.${card.state}`)" />
    <VerdictNotices :card="card" />
    <AppNotice v-if="card.changedElsewhere" tone="warning" :text="t('changedElsewhere')" />
    <AppNotice
      v-for="flag in card.flags"
      :key="flag.annotator"
      :text="t('flag.by', { name: flag.annotatorName, note: flag.note })"
    />
    <TagPanel v-if="workbench.tagging" :card="card" />
    <ChoiceList :card="card" />
    <GapLegend :status="card.status" />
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
</style>
