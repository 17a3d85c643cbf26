<script setup lang="ts">
import { TrendingUp, X } from '@lucide/vue';
import { computed } from 'vue';
import type { Overview } from '../../../src/studio/overview/overview.ts';
import { call } from '../../api/client.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import LineChart, { type Series } from '../../components/LineChart.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatNumber, formatTime, say } from '../../i18n.ts';
import { isOver, useJobs } from '../../stores/jobs.ts';
import { startName } from '../train/describe.ts';
import { t } from './messages.ts';

const props = defineProps<{ overview: Overview }>();
const jobs = useJobs();
const job = computed(() => jobs.all.findLast(({ task }) => task === 'forecast'));
const running = computed(() => (job.value && !isOver(job.value) ? job.value : undefined));
const forecast = computed(() => props.overview.forecast);

const signed = (points: number) => (points < 0 ? '−' : '+') + formatNumber(Math.abs(points), 2);

const series = computed(() => {
  const runs = props.overview.runs.map(({ gaps, f1 }) => ({ x: gaps, y: f1 }));
  const all: Series[] = runs.length
    ? [{ label: t('curve.runs'), points: runs, look: 'dots', colour: 'cut' }]
    : [];
  if (!forecast.value) return all;
  const { curve, next } = forecast.value;
  const points = curve.map(({ gaps, f1 }) => ({ x: gaps, y: f1 }));
  const { x, y } = points.at(-1)!;
  const ahead = { x: x + next.gaps, y: y + next.gain, low: y + next.low, high: y + next.high };
  all.push(
    { label: t('curve.measured'), points },
    { label: t('curve.estimate'), look: 'dashed', points: [{ x, y, low: y, high: y }, ahead] },
  );
  return all;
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
      <p v-else class="chart muted">{{ t('curve.none') }}</p>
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
        <AppNotice :failure="job?.failure" />
        <ProgressBar v-if="running" :label="t('curve.measuring')" :value="running.progress?.fraction" />
        <div v-if="!overview.noForecast" class="row">
          <AppButton
            :icon="running ? X : TrendingUp"
            @click="running ? jobs.cancel(running.id) : call('overview/forecast')"
          >
            {{ t(running ? 'curve.cancel' : forecast ? 'curve.again' : 'curve.measure') }}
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
