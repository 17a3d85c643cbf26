<script setup lang="ts">
import type { Tally } from '../../../src/studio/cache/gold-cache.ts';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatNumber } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

const COUNTS = ['sentences', 'complete', 'partial', 'gaps'] as const;

/** A row with an `id` is a source, which the editor can be opened on. */
defineProps<{ heading: string; rows: (Tally & { label: string; sentences: number; id?: number })[] }>();
</script>

<template>
  <table class="table">
    <thead>
      <tr>
        <th class="name">{{ heading }}</th>
        <th class="share">{{ t('progress.share') }}</th>
        <th v-for="key in COUNTS" :key="key" class="number">
          {{ key === 'gaps' ? t('progress.gaps') : common(`counts.${key}`) }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="row in rows" :key="row.id ?? row.label">
        <th scope="row" class="truncate" :title="row.label">
          <RouterLink
            v-if="row.id && row.complete < row.sentences"
            :to="{ path: '/annotate', query: { mode: 'sentence', source: row.id } }"
            >{{ row.label }}</RouterLink
          >
          <template v-else>{{ row.label }}</template>
        </th>
        <td><ProgressBar :label="row.label" :value="row.complete / (row.sentences || 1)" /></td>
        <td v-for="key in COUNTS" :key="key" class="number">{{ formatNumber(row[key]) }}</td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
table {
  table-layout: fixed;
}
.name,
.share {
  width: 23%;
}
</style>
