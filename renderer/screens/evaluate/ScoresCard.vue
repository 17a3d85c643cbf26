<script setup lang="ts">
import { computed } from 'vue';
import type { Evaluation } from '../../../src/studio/evaluation/evaluate.ts';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import KeyFigure from '../../components/KeyFigure.vue';
import { formatNumber, say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { percent, range } from './figures.ts';
import { t } from './messages.ts';

const props = defineProps<{ evaluation: Evaluation }>();
const systems = computed(() => {
  const { evaluation } = props;
  return evaluation.comparison ? [evaluation, evaluation.comparison.against] : [evaluation];
});
</script>

<template>
  <AppCard>
    <template v-for="(one, i) in systems" :key="i">
      <header class="row" :class="{ second: i }">
        <h2>{{ say(one.name) }}</h2>
        <span v-if="!i" class="muted push">{{
          t('scores.size', { sentences: one.sentences, words: one.words })
        }}</span>
      </header>
      <div class="columns figures">
        <KeyFigure label="F1" :value="percent(one.f1)">{{
          t('scores.interval', { range: range(one.interval) })
        }}</KeyFigure>
        <KeyFigure :label="t('scores.precision')" :value="percent(one.precision)" />
        <KeyFigure :label="t('scores.recall')" :value="percent(one.recall)" />
        <KeyFigure :label="t('scores.unknown')" :value="percent(one.unknownWordRecall)">
          {{ one.unknownWords ? t('scores.unknownWords', { n: one.unknownWords }) : '' }}
        </KeyFigure>
        <KeyFigure :label="t('scores.exact')" :value="percent(one.sentenceAccuracy)" />
      </div>
    </template>
    <p v-if="evaluation.folds" class="muted">
      {{ t('scores.folds', { scores: evaluation.folds.map(({ f1 }) => percent(f1)).join(' · ') }) }}
    </p>
    <AppNotice v-for="(note, i) in evaluation.notes" :key="i" tone="warning" :text="note" />
    <table v-if="evaluation.genres.length" class="table" :aria-label="t('scores.genres')">
      <thead>
        <tr>
          <th>{{ t('scores.genre') }}</th>
          <th class="number">{{ common('counts.sentences') }}</th>
          <th v-for="(one, i) in systems" :key="i" class="number">
            <div class="truncate push">F1: {{ say(one.name) }}</div>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="({ genre, sentences }, row) in evaluation.genres" :key="genre">
          <th scope="row">{{ genre }}</th>
          <td class="number">{{ formatNumber(sentences) }}</td>
          <td v-for="({ genres }, i) in systems" :key="i" class="number">
            {{ percent(genres[row].f1) }} <span class="muted small">{{ range(genres[row].interval) }}</span>
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>

<style scoped>
.figures {
  --column: 118px;
}
.second {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
.truncate {
  max-width: 240px;
}
</style>
