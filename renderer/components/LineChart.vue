<script setup lang="ts">
import { useElementSize, usePreferredDark } from '@vueuse/core';
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { computed, onUnmounted, ref, useTemplateRef, watch } from 'vue';
import { formatNumber } from '../i18n.ts';
import { t } from '../messages.ts';
import { usePreferences } from '../stores/preferences.ts';

export interface Series {
  label: string;
  /** `low` and `high` shade an interval. */
  points: { x: number; y: number; low?: number; high?: number }[];
  colour?: 'accent' | 'cut' | 'muted';
  look?: 'line' | 'dashed' | 'dots';
}

/** The canvas is for the eye; the same figures are in a table below it. */
const props = defineProps<{
  title: string;
  xLabel: string;
  series: Series[];
  digits?: number;
  /** Runs the x axis from 0 to here, however far the points have come. */
  xMax?: number;
}>();

const HEIGHT = 200;
const MOST_DOTS = 40;

const box = useTemplateRef('box');
const { width } = useElementSize(box);
const [preferences, dark] = [usePreferences(), usePreferredDark()];
const pointed = ref<number | null>();
const listed = ref(false);
let plot: uPlot | undefined;

const xs = computed(() =>
  [...new Set(props.series.flatMap(({ points }) => points.map(({ x }) => x)))].sort((a, b) => a - b),
);
/** The x values, then each series' y, low and high. */
const data = computed((): uPlot.AlignedData => [
  xs.value,
  ...props.series.flatMap(({ points }) => {
    const byX = new Map(points.map((point) => [point.x, point]));
    return (['y', 'low', 'high'] as const).map((key) => xs.value.map((x) => byX.get(x)?.[key] ?? null));
  }),
]);

const showX = (x: number) => x.toLocaleString('en', { maximumFractionDigits: 2 });
const showY = (y?: number | null) => (typeof y === 'number' ? formatNumber(y, props.digits ?? 2) : '');
const valueAt = (series: number, index: number) => showY(data.value[1 + 3 * series][index]);

/** Tokens are `light-dark()`, which only an element can resolve. */
function resolve(element: HTMLElement, token: string): string {
  element.style.color = `var(--${token})`;
  return getComputedStyle(element).color;
}

function draw(): void {
  plot?.destroy();
  const element = box.value;
  if (!element) return;
  const line = { stroke: resolve(element, 'line'), width: 1 };
  const axis = {
    stroke: resolve(element, 'muted'),
    font: `11px ${getComputedStyle(element).fontFamily}`,
    grid: line,
    ticks: { show: false },
  };
  const colours = props.series.map(({ colour = 'accent' }) => resolve(element, colour));
  const edge = { width: 0, spanGaps: true, points: { show: false } };
  const options: uPlot.Options = {
    width: element.clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { y: false, drag: { x: false }, points: { show: false } },
    scales: {
      x: { time: false, range: (_, __, max) => [0, props.xMax ?? (max || 1) * 1.02] },
      // uPlot would draw a lone F1 of 98 on an axis from 0 to 200.
      y: {
        range: (_, min, max) =>
          min && min === max ? [min * 0.99, max * 1.01] : uPlot.rangeNum(min ?? 0, max ?? 1, 0.1, true),
      },
    },
    axes: [
      { ...axis, size: 24, values: (_, ticks) => ticks.map(showX) },
      { ...axis, size: 46, values: (_, ticks) => ticks.map(showX) },
    ],
    series: [
      {},
      ...props.series.flatMap(({ look }, i) => [
        {
          stroke: colours[i],
          width: look === 'dots' ? 0 : 2,
          dash: look === 'dashed' ? [5, 5] : undefined,
          spanGaps: true,
          points: {
            show: () => look === 'dots' || (look !== 'dashed' && props.series[i].points.length <= MOST_DOTS),
            fill: colours[i],
            size: 6,
          },
        },
        edge,
        edge,
      ]),
    ],
    bands: colours.map((colour, i) => ({
      series: [3 * i + 3, 3 * i + 2],
      fill: colour.replace(')', ', 0.16)'),
    })),
    hooks: { setCursor: [({ cursor }) => (pointed.value = cursor.idx)] },
  };
  plot = new uPlot(options, data.value, element);
}

const looks = () => props.series.map(({ colour, look }) => `${colour} ${look}`).join();
watch([box, dark, () => preferences.values.theme, looks], draw, { flush: 'post' });
watch(data, (now) => plot?.setData(now), { flush: 'post' });
watch(width, (now) => plot?.setSize({ width: now, height: HEIGHT }));
onUnmounted(() => plot?.destroy());
</script>

<template>
  <figure :aria-label="title">
    <figcaption class="row small">
      <strong>{{ title }}</strong>
      <span v-for="(one, i) in series" :key="i" class="key muted" :class="{ push: !i }">
        <template v-if="series.length > 1">
          <i :class="one.look" :style="{ color: `var(--${one.colour ?? 'accent'})` }" />{{ one.label }}
        </template>
        <b>{{ typeof pointed === 'number' ? valueAt(i, pointed) : showY(one.points.at(-1)?.y) }}</b>
      </span>
    </figcaption>
    <div ref="box" class="plot" aria-hidden="true" :style="{ height: `${HEIGHT}px` }" />
    <p class="axis muted small">{{ xLabel }}</p>
    <details class="small" @toggle="listed = !listed">
      <summary :aria-label="`${t('chartTable')}: ${title}`">{{ t('chartTable') }}</summary>
      <div v-if="listed" class="rows" tabindex="0" role="group" :aria-label="title">
        <table class="table">
          <thead>
            <tr>
              <th>{{ xLabel }}</th>
              <th v-for="(one, i) in series" :key="i" class="number">{{ one.label }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(x, index) in xs" :key="x">
              <th scope="row">{{ showX(x) }}</th>
              <td v-for="(_, i) in series" :key="i" class="number">{{ valueAt(i, index) }}</td>
            </tr>
          </tbody>
        </table>
      </div>
    </details>
  </figure>
</template>

<style scoped>
figure {
  min-width: 0;
}
.key {
  display: inline-flex;
  align-items: center;
  gap: 5px;
  font-variant-numeric: tabular-nums;
}
i {
  width: 16px;
  border-top: 2px solid;
  &.dashed {
    border-top-style: dashed;
  }
  &.dots {
    width: 0;
    border: 3px solid;
    border-radius: 50%;
  }
}
.plot {
  overflow: hidden;
}
.axis {
  float: right;
}
summary {
  width: fit-content;
}
.rows {
  max-height: 220px;
  overflow: auto;
}
</style>
