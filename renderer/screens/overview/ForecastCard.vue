<script setup lang="ts">
import { PenLine, TrendingUp, X } from '@lucide/vue';
import { computed } from 'vue';
import type { Overview } from '../../../src/studio/overview/overview.ts';
import { change } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import JobStatus from '../../components/JobStatus.vue';
import LineChart from '../../components/LineChart.vue';
import type { Series } from '../../components/plot.ts';
import { formatTime, say } from '../../i18n.ts';
import { splitLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { useLatest } from '../../stores/job.ts';
import { signed, startName } from '../models/describe.ts';
import { t } from './messages.ts';

const props = defineProps<{ overview: Overview }>();
const measuring = useLatest('forecast');
const forecast = computed(() => props.overview.forecast);

const series = computed((): Series[] => {
  if (!forecast.value) return [];
  const { curve, next } = forecast.value;
  const points = curve.map(({ gaps, f1 }) => ({ x: gaps, y: f1 }));
  const { x, y } = points.at(-1)!;
  const ahead = { x: x + next.gaps, y: y + next.gain, low: y + next.low, high: y + next.high };
  return [
    { label: t('curve.measured'), points },
    { label: t('curve.estimate'), look: 'dashed', points: [{ x, y, low: y, high: y }, ahead] },
  ];
});
</script>

<template>
  <AppCard :title="t('curve.title')">
    <div class="curve">
      <LineChart
        v-if="series.length"
        class="chart"
        :title="t('curve.chart')"
        :x-label="t('curve.x')"
        :series="series"
      />

      <div class="estimate stack">
        <template v-if="forecast">
          <p>
            <span class="figure">{{ t('curve.gain', { gain: signed(forecast.next.gain) }) }}</span><br />
            {{ t('curve.next', { n: forecast.next.sentences }) }}
          </p>
          <p>
            {{ t('curve.interval', { low: signed(forecast.next.low), high: signed(forecast.next.high) }) }}
            {{ forecast.next.low > 0 ? '' : t('curve.unclear') }}
          </p>
          <p class="muted small">
            {{ t('curve.basis', { from: startName(forecast.from), at: formatTime(forecast.at) }) }}
            {{ forecast.notes.map(say).join(' ') }}
          </p>
        </template>
        <p v-else class="muted">{{ say(overview.noForecast ?? t('curve.offer')) }}</p>
        <JobStatus :label="t('curve.measuring')" :job="measuring" />
        <div v-if="overview.noForecast?.dev" class="row">
          <AppButton :icon="PenLine" :to="splitLink('dev')">{{ t('curve.annotateDev') }}</AppButton>
        </div>
        <div v-else-if="!overview.noForecast" class="row">
          <AppButton
            :icon="measuring.running ? X : TrendingUp"
            @click="measuring.running ? measuring.cancel() : change('overview/forecast')"
          >
            {{ measuring.running ? common('cancel') : t(forecast ? 'curve.again' : 'curve.measure') }}
          </AppButton>
        </div>
      </div>
    </div>
  </AppCard>
</template>

<style scoped>
.curve {
  display: flex;
  flex-wrap: wrap;
  gap: 12px 32px;
}
.chart {
  flex: 5 1 380px;
}
.estimate {
  flex: 1 1 260px;
}
</style>
