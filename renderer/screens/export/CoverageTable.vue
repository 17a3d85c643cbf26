<script setup lang="ts">
import type { FieldCoverage } from '../../../src/studio/export/coverage.ts';
import { FIELD_LABELS } from '../../../src/text/field-names.ts';
import { formatNumber, say } from '../../i18n.ts';
import { t } from './messages.ts';

defineProps<{ coverage: FieldCoverage[] }>();

const KINDS = ['gold', 'supplied', 'unknown'] as const;

/** Only all of the words are 100%, and only none of them 0%. */
function share(row: FieldCoverage, kind: (typeof KINDS)[number]): string {
  const [part, all] = [row[kind], row.gold + row.supplied + row.unknown];
  if (!part || part === all) return part ? '100%' : '–';
  return `${formatNumber(Math.min(99.9, Math.max(0.1, (100 * part) / all)), 1)}%`;
}
</script>

<template>
  <table class="table" :aria-label="t('coverage')">
    <thead>
      <tr>
        <th>{{ t('field') }}</th>
        <td />
        <th v-for="kind in KINDS" :key="kind" class="number">
          <span class="swatch" :class="kind" />{{ t(`kinds.${kind}`) }}
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="row in coverage" :key="row.field">
        <td>{{ say(FIELD_LABELS[row.field]) }}</td>
        <td>
          <div class="bar">
            <span v-for="kind in KINDS" :key="kind" :class="kind" :style="{ flexGrow: row[kind] }" />
          </div>
        </td>
        <td v-for="kind in KINDS" :key="kind" class="number" :title="t('words', { n: row[kind] })">
          {{ share(row, kind) }}
        </td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
th {
  white-space: nowrap;
}
.bar {
  display: flex;
  overflow: hidden;
  min-width: 56px;
  height: 8px;
  border-radius: 4px;
}
.swatch {
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 5px;
  border-radius: 2px;
}
.gold {
  background: var(--success);
}
.supplied {
  background: var(--doubt);
}
.unknown {
  background: var(--line);
}
</style>
