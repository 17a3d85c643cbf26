<script setup lang="ts">
import { RouterLink } from 'vue-router';
import type { DisputedWord } from '../../../../src/studio/team/field-disputes.ts';
import { change } from '../../../api/query.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import { editorLink } from '../../../links.ts';
import { common } from '../../../messages.ts';
import { toastDone } from '../../../undo.ts';
import ExcerptText from '../../search/ExcerptText.vue';
import { keyOf } from '../../search/step.ts';
import { t } from './messages.ts';

type Answer = DisputedWord['answers'][number];

defineProps<{ total: number; words: DisputedWord[] }>();

const spell = ({ fields }: Answer) => Object.values(fields).filter(Boolean).join(' ');

async function rule({ sentence, start, end }: DisputedWord, answer: Answer): Promise<void> {
  const { entry } = await change('disputes/rule-word', { sentence, start, end, fields: answer.fields });
  toastDone(t('words.ruled', { answer: spell(answer) }), entry);
}
</script>

<template>
  <AppCard :title="t('words.title', { n: total })" :lead="t('words.lead')">
    <ul class="plain">
      <li v-for="word in words" :key="keyOf(word)" class="row">
        <ExcerptText class="context" :excerpt="word" :context="10" />
        <AppButton v-for="answer in word.answers" :key="answer.person" small @click="rule(word, answer)">
          <span class="muted">{{ answer.name }}</span> <span lang="ja">{{ spell(answer) }}</span>
        </AppButton>
        <RouterLink
          class="small"
          :to="editorLink(word.sentence, word.start + 1, true)"
          :title="common('openInEditor')"
        >
          {{ word.label }}
        </RouterLink>
      </li>
    </ul>
    <p v-if="total > words.length" class="muted small">{{ t('moreStrings', { n: total - words.length }) }}</p>
  </AppCard>
</template>

<style scoped>
li {
  padding: 6px 0;
  border-top: 1px solid var(--line);
}
.context {
  flex: 1;
  font-size: 16px;
}
</style>
