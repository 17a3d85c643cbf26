<script setup lang="ts">
import { useElementSize, usePreferredDark } from '@vueuse/core';
import uPlot from 'uplot';
import { computed, onUnmounted, ref, useTemplateRef, watch } from 'vue';
import { formatNumber } from '../i18n.ts';
import { common } from '../messages.ts';
import { usePreferences } from '../stores/preferences.ts';
import { columnsOf, HEIGHT, optionsFor, type Series, showTick } from './plot.ts';

/** The canvas is for the eye; the same figures are in a table below it. */
const props = defineProps<{
  title: string;
  xLabel: string;
  series: Series[];
  digits?: number;
  /** Runs the x axis from 0 to here, however far the points have come. */
  xMax?: number;
}>();

const box = useTemplateRef('box');
const { width } = useElementSize(box);
const [preferences, dark] = [usePreferences(), usePreferredDark()];
const pointed = ref<number | null>();
const listed = ref(false);
let plot: uPlot | undefined;

const data = computed(() => columnsOf(props.series));

const showY = (y?: number | null) => (typeof y === 'number' ? formatNumber(y, props.digits ?? 2) : '');
const valueAt = (series: number, index: number) => showY(data.value[1 + 3 * series][index]);

function draw(): void {
  plot?.destroy();
  if (!box.value) return;
  const hooks = { setCursor: [({ cursor }: uPlot) => (pointed.value = cursor.idx)] };
  plot = new uPlot({ ...optionsFor(box.value, props), hooks }, data.value, box.value);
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
      <summary :aria-label="`${common('chartTable')}: ${title}`">{{ common('chartTable') }}</summary>
      <div v-if="listed" class="rows" tabindex="0" role="group" :aria-label="title">
        <table class="table">
          <thead>
            <tr>
              <th>{{ xLabel }}</th>
              <th v-for="(one, i) in series" :key="i" class="number">{{ one.label }}</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="(x, index) in data[0]" :key="x">
              <th scope="row">{{ showTick(x) }}</th>
              <td v-for="(_, i) in series" :key="i" class="number">{{ valueAt(i, index) }}</td>
            </tr>
          </tbody>
        </table>
      </div>
    </details>
  </figure>
</template>

<style src="uplot/dist/uPlot.min.css"></style>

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

.rows {
  max-height: 220px;
  overflow: auto;
}
</style>
