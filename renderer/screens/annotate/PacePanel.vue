<script setup lang="ts">
import { computed } from 'vue';
import type { Confirmed } from '../../../src/studio/edit/sitting.ts';
import { useQuery } from '../../api/query.ts';
import { formatNumber } from '../../i18n.ts';
import { t } from './messages.ts';

const BARS = 40;
const TALLEST = 4;

const { data: sitting } = useQuery('queue/sitting');
const recent = computed(() => sitting.value?.recent ?? []);
const total = (field: keyof Confirmed) => recent.value.reduce((sum, item) => sum + (item[field] ?? 0), 0);
const ratio = (over: number, under: number) => formatNumber(under ? over / under : null, 1);

const figures = computed(() => [
  [t('pace.confirmed'), formatNumber(sitting.value?.confirmed)],
  [
    t('pace.perMinute'),
    ratio(60 * recent.value.filter(({ seconds }) => seconds !== null).length, total('seconds')),
  ],
  [t('pace.corrections'), ratio(100 * total('corrected'), total('asked'))],
  [t('pace.updates'), formatNumber(sitting.value?.updates)],
]);
</script>

<template>
  <section class="stack" data-testid="pace">
    <h2>{{ t('pace.title') }}</h2>
    <dl>
      <div v-for="[name, value] in figures" :key="name">
        <dt class="muted small">{{ name }}</dt>
        <dd class="figure">{{ value }}</dd>
      </div>
    </dl>
    <svg :viewBox="`0 0 ${7 * BARS} 30`" role="img" :aria-label="t('pace.chart')">
      <title>{{ t('pace.chart') }}</title>
      <path :d="`M0 29h${7 * BARS}`" class="floor" />
      <template v-for="({ corrected, run }, i) in recent" :key="i">
        <rect
          :x="7 * i"
          :y="27 - 6 * Math.min(TALLEST, corrected)"
          width="5"
          :height="3 + 6 * Math.min(TALLEST, corrected)"
          rx="1"
          :class="{ corrected }"
        />
        <path v-if="i && run !== recent[i - 1].run" :d="`M${7 * i - 1} 0v30`" class="update" />
      </template>
    </svg>
  </section>
</template>

<style scoped>
section {
  gap: 6px;
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
dl {
  display: grid;
  grid-template-columns: 3fr 2fr;
  gap: 4px 12px;
}
.figure {
  font-size: 19px;
}
rect {
  fill: var(--line-strong);
}
.corrected {
  fill: var(--cut);
}
.floor {
  stroke: var(--line);
  stroke-dasharray: 5 2;
  stroke-width: 2;
}
.update {
  stroke: var(--accent);
  stroke-dasharray: 2 2;
}
/* The precedents and the guideline need the room more. */
@media (max-height: 720px) {
  svg {
    display: none;
  }
  .figure {
    font-size: 15px;
    line-height: 1.3;
  }
}
</style>
