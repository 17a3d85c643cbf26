<script setup lang="ts">
import type { Overview } from '../../../src/studio/overview/overview.ts';
import AppCard from '../../components/AppCard.vue';
import { formatNumber } from '../../i18n.ts';
import { t } from './messages.ts';

const HEADINGS = ['complete', 'partial', 'gaps', 'day', 'week', 'items', 'gapsPerHour'] as const;

defineProps<{ people: Overview['annotators'] }>();
</script>

<template>
  <AppCard :title="t('progress.people')">
    <table class="table">
      <thead>
        <tr>
          <th>{{ t('progress.name') }}</th>
          <th v-for="key in HEADINGS" :key="key" class="number">{{ t(`progress.${key}`) }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="{ id, name, complete, partial, gaps, pace } in people" :key="id">
          <th scope="row">{{ name }}</th>
          <td
            v-for="(value, i) in [
              complete,
              partial,
              gaps,
              pace.day,
              pace.week,
              pace.perHour?.items,
              pace.perHour?.gaps,
            ]"
            :key="i"
            class="number"
          >
            {{ value === undefined ? '–' : formatNumber(value) }}
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>
