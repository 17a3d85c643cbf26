<script setup lang="ts">
import { computed } from 'vue';
import type { CurvePoint } from '../../../src/studio/models/runs.ts';
import LineChart from '../../components/LineChart.vue';
import { t } from './messages.ts';

const props = defineProps<{ curve: CurvePoint[]; epochs?: number; hasDev: boolean }>();

const loss = computed(() => props.curve.map(({ epoch, loss }) => ({ x: epoch, y: loss })));
const f1 = computed(() =>
  props.curve.flatMap(({ epoch, devF1 }) => (typeof devF1 === 'number' ? { x: epoch, y: devF1 } : [])),
);
</script>

<template>
  <div class="columns">
    <LineChart
      :title="t('chart.loss')"
      :x-label="t('chart.epoch')"
      :x-max="epochs"
      :digits="3"
      :series="[{ label: t('chart.loss'), points: loss, colour: 'cut' }]"
    />
    <LineChart
      v-if="hasDev"
      :title="t('chart.f1')"
      :x-label="t('chart.epoch')"
      :x-max="epochs"
      :series="[{ label: t('chart.f1'), points: f1 }]"
    />
    <p v-else class="muted">{{ t('chart.noDev') }}</p>
  </div>
</template>

<style scoped>
p {
  place-self: center;
}
</style>
