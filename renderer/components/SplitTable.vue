<script setup lang="ts">
import { type Split, SPLITS } from '../../src/text/corpus.ts';
import { formatNumber } from '../i18n.ts';
import { common } from '../messages.ts';

/** A row for each split, and a column for each count. */
defineProps<{ columns: { label: string; count: (split: Split) => number }[] }>();
</script>

<template>
  <table class="table">
    <thead>
      <tr>
        <th>{{ common('counts.split') }}</th>
        <th v-for="{ label } in columns" :key="label" class="number">{{ label }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="split in SPLITS" :key="split">
        <td>{{ split }}</td>
        <td v-for="{ label, count } in columns" :key="label" class="number">
          {{ formatNumber(count(split)) }}
        </td>
      </tr>
    </tbody>
  </table>
</template>
