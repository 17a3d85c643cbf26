<script setup lang="ts">
import { computed } from 'vue';
import type { Overview } from '../../../src/studio/overview/overview.ts';
import AppCard from '../../components/AppCard.vue';
import { formatNumber } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

type Person = Overview['annotators'][number];

defineProps<{ people: Person[] }>();

const columns = computed((): [label: string, figure: (person: Person) => number | undefined][] => [
  [common('counts.complete'), ({ complete }) => complete],
  [common('counts.partial'), ({ partial }) => partial],
  [t('progress.gaps'), ({ gaps }) => gaps],
  [t('progress.day'), ({ pace }) => pace.day],
  [t('progress.week'), ({ pace }) => pace.week],
  [t('progress.items'), ({ pace }) => pace.perHour?.items],
  [t('progress.gapsPerHour'), ({ pace }) => pace.perHour?.gaps],
]);
</script>

<template>
  <AppCard :title="t('progress.people')">
    <table class="table">
      <thead>
        <tr>
          <th>{{ t('progress.name') }}</th>
          <th v-for="[label] in columns" :key="label" class="number">{{ label }}</th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="person in people" :key="person.id">
          <th scope="row">{{ person.name }}</th>
          <td v-for="[label, figure] in columns" :key="label" class="number">
            {{ formatNumber(figure(person)) }}
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>
