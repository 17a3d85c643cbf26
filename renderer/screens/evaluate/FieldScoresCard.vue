<script setup lang="ts">
import { computed } from 'vue';
import type { Evaluation } from '../../../src/studio/evaluation/evaluate.ts';
import { MEASURE_LABELS } from '../../../src/text/field-names.ts';
import type { Measure } from '../../../src/text/score-fields.ts';
import { pText } from '../../../src/text/statistics.ts';
import AppCard from '../../components/AppCard.vue';
import { formatNumber, say } from '../../i18n.ts';
import { percent, range } from './figures.ts';
import { t } from './messages.ts';

const props = defineProps<{ evaluation: Evaluation }>();

const systems = computed(() => {
  const { evaluation } = props;
  return evaluation.comparison ? [evaluation, evaluation.comparison.against] : [evaluation];
});
const rows = computed(() => {
  const measures = new Set(systems.value.flatMap(({ fields = {} }) => Object.keys(fields) as Measure[]));
  return Array.from(measures, (measure) => {
    const scores = systems.value.map(({ fields }) => fields?.[measure]);
    const tested = props.evaluation.comparison?.fields?.[measure];
    return { measure, scores, tested, count: scores.find(Boolean)!.count };
  });
});
</script>

<template>
  <AppCard v-if="rows.length" :title="t('fields.title')" :lead="t('fields.lead')">
    <table class="table dense">
      <thead>
        <tr>
          <th>{{ t('fields.field') }}</th>
          <th class="number">{{ t('fields.count') }}</th>
          <th v-for="(one, i) in systems" :key="i" class="number">
            <div class="truncate push">F1: {{ say(one.name) }}</div>
          </th>
          <th v-if="evaluation.comparison" class="number">{{ t('fields.difference') }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ measure, scores, tested, count } in rows" :key="measure">
          <th scope="row">{{ say(MEASURE_LABELS[measure]) }}</th>
          <td class="number">{{ formatNumber(count) }}</td>
          <td v-for="(score, i) in scores" :key="i" class="number">
            <strong>{{ percent(score?.f1 ?? null) }}</strong>
            <span v-if="score" class="muted small">&ensp;{{ range(score.interval) }}</span>
            <div
              v-if="score && score.unseen !== null && percent(score.unseen) !== percent(score.f1)"
              class="muted small"
            >
              {{ t('fields.unseen', { f1: percent(score.unseen) }) }}
            </div>
          </td>
          <td v-if="evaluation.comparison" class="number">
            {{ percent(tested?.difference ?? null) }}
            <span v-if="tested" class="muted small">{{ pText(tested.p) }}</span>
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>

<style scoped>
.truncate {
  max-width: 240px;
}
</style>
