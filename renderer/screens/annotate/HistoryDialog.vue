<script setup lang="ts">
import type { Gaps } from '../../../src/text/gaps.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import SegmentedText from '../../components/SegmentedText.vue';
import { formatTime } from '../../i18n.ts';
import { type Card, excerptOf, partAt } from './card.ts';
import { actionName, t } from './messages.ts';
import { restore } from './sentence.ts';
import { usePanel } from './workbench.ts';

const props = defineProps<{ card: Card }>();
const open = usePanel('history');
const { data: revisions, failure } = useQuery('sentence/history', () =>
  open.value ? { sentence: props.card.id } : null,
);

function pick(gaps: Gaps | null): void {
  restore(props.card, gaps);
  open.value = false;
}
</script>

<template>
  <AppDialog v-model="open" :title="t('history.title')" wide>
    <AppNotice :failure="failure" />
    <p v-if="revisions?.length === 0" class="muted">{{ t('history.none') }}</p>
    <!-- With the focus on a button, an annotator's next Enter would change the sentence. -->
    <ol v-else class="plain" tabindex="-1" autofocus>
      <li v-for="{ id, action, step, annotatorName, at, gaps, note } in revisions" :key="id">
        <div>
          <p class="row small">
            <span class="badge">{{
              step === 'do' ? actionName(action) : t(`${step}.done`, { action: actionName(action) })
            }}</span>
            <span class="muted">{{ annotatorName }} · {{ formatTime(at) }}</span>
          </p>
          <SegmentedText v-if="gaps" v-bind="excerptOf(card.characters, gaps, partAt(card, card.cursor))" />
          <p v-else-if="gaps === null" class="muted">{{ t('history.undecided') }}</p>
          <p v-if="note" class="note">{{ note }}</p>
        </div>
        <AppButton
          v-if="gaps !== undefined && gaps !== card.own && card.state === 'active'"
          small
          @click="pick(gaps)"
          >{{ t('history.restore') }}</AppButton
        >
      </li>
    </ol>
    <template v-if="/[|-]/.test(card.own) && card.state === 'active'" #actions>
      <AppButton @click="pick(null)">{{ t('history.clear') }}</AppButton>
    </template>
  </AppDialog>
</template>

<style scoped>
ol {
  outline: none;
}
li {
  display: flex;
  align-items: center;
  justify-content: space-between;
  gap: 16px;
  padding: 9px 0;
  border-top: 1px solid var(--line);
}
.segmented {
  font-size: 17px;
}
.note {
  white-space: pre-wrap;
}
</style>
