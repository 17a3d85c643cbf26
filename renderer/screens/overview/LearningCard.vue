<script setup lang="ts">
import { computed } from 'vue';
import type { Overview } from '../../../src/studio/overview/overview.ts';
import { change } from '../../api/query.ts';
import AppCard from '../../components/AppCard.vue';
import LineChart from '../../components/LineChart.vue';
import type { Series } from '../../components/plot.ts';
import { useProject } from '../../stores/project.ts';
import { t } from './messages.ts';

const SWITCHES = ['learnAsYouGo', 'assistHeldOut'] as const;
const COLOURS = { sentence: 'accent', word: 'cut' } as const;

const props = defineProps<{ overview: Overview }>();
const project = useProject();

const f1 = computed(() => {
  const { runs, starterDev } = props.overview;
  const pointsOf = (held: boolean) =>
    runs.flatMap(({ id, f1, heldBack }) => (heldBack === held ? { x: id, y: f1 } : []));
  const level =
    starterDev && runs.length ? [0, ...runs.map(({ id }) => id)].map((x) => ({ x, y: starterDev.f1 })) : [];
  const all: Series[] = [
    { label: t('learning.used'), points: pointsOf(false) },
    { label: t('learning.heldBack'), colour: 'cut', look: 'dots', points: pointsOf(true) },
    { label: t('learning.starter'), colour: 'muted', look: 'dashed', points: level },
  ];
  return all.filter(({ points }) => points.length);
});

const effort = computed(() =>
  (['sentence', 'word'] as const)
    .map((unit): Series => ({
      label: t(`learning.${unit}`),
      colour: COLOURS[unit],
      look: unit === 'word' ? 'dashed' : 'line',
      points: props.overview.effort[unit].map(({ items, corrections }) => ({ x: items, y: corrections })),
    }))
    .filter(({ points }) => points.length > 1),
);
const notes = computed(() => {
  const { runs, dev } = props.overview;
  return [
    runs.length && dev && t('learning.sameDev', { n: dev.sentences }),
    runs.some(({ seen }) => seen) && t('learning.seen'),
    effort.value.length && t('learning.caveat'),
  ]
    .filter(Boolean)
    .join(' ');
});

async function set(key: (typeof SWITCHES)[number], box: HTMLInputElement): Promise<void> {
  try {
    await change('project/set', { key, value: box.checked });
  } finally {
    box.checked = project.summary![key];
  }
}
</script>

<template>
  <AppCard :title="t('learning.title')">
    <div class="columns">
      <LineChart v-if="f1.length" :title="t('learning.f1')" :x-label="t('learning.run')" :series="f1" />
      <p v-else class="muted">{{ t('learning.noRuns') }}</p>
      <LineChart
        v-if="effort.length"
        :title="t('learning.corrections')"
        :x-label="t('learning.items')"
        :digits="1"
        :series="effort"
      />
      <p v-else class="muted">{{ t('learning.noEffort') }}</p>
    </div>
    <p v-if="notes" class="muted small">{{ notes }}</p>
    <div class="columns switches">
      <div v-for="key in SWITCHES" :key="key">
        <label class="check">
          <input
            type="checkbox"
            :checked="project.summary?.[key]"
            @change="set(key, $event.target as HTMLInputElement)"
          />
          {{ t(`learning.${key}`) }}
        </label>
        <p class="muted small">{{ t(`learning.${key}Hint`) }}</p>
      </div>
    </div>
  </AppCard>
</template>

<style scoped>
.switches {
  padding-top: 12px;
  border-top: 1px solid var(--line);
}
</style>
