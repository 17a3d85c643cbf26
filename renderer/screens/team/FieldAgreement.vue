<script setup lang="ts">
import { computed } from 'vue';
import type { PairAgreement } from '../../../src/studio/team/agreement.ts';
import type { FieldAgreement as Figures } from '../../../src/studio/team/field-agreement.ts';
import { fieldsOf } from '../../../src/text/gold-fields.ts';
import SelectField from '../../components/SelectField.vue';
import { formatNumber } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { t } from './messages.ts';

const props = defineProps<{ pairs: PairAgreement[] }>();

const byPair = computed(
  () =>
    new Map<string, ReturnType<typeof fieldsOf<Figures>>>(
      props.pairs
        .map(({ a, b, fields = {} }) => [`${a} · ${b}`, fieldsOf<Figures>(fields)] as const)
        .filter(([, rows]) => rows.length),
    ),
);
const names = computed(() => [...byPair.value.keys()]);
const kept = usePlace<string>('team.pair');
const pair = computed({
  get: (): string | undefined => names.value.find((name) => name === kept.value) ?? names.value.at(0),
  set: (name) => (kept.value = name),
});
const rows = computed(() => byPair.value.get(pair.value ?? '') ?? []);
const hasUnits = computed(() => rows.value.some(([, { f1 }]) => f1 !== undefined));
</script>

<template>
  <SelectField v-if="names.length > 1" v-model="pair" :label="t('agreement.fieldsOf')" :options="names" />
  <table v-if="rows.length" class="table dense" :aria-label="t('agreement.fields')">
    <thead>
      <tr>
        <th>{{ t('agreement.field') }}</th>
        <th class="number">{{ t('agreement.alike') }}</th>
        <th class="number">κ</th>
        <th v-if="hasUnits" class="number">F1</th>
        <th class="number">{{ common('counts.words') }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="[field, { words, agreed, kappa, f1 }] in rows" :key="field">
        <th scope="row">{{ common(`fields.${field}`) }}</th>
        <td class="number">{{ formatNumber((100 * agreed) / words, 2) }}</td>
        <td class="number">{{ formatNumber(kappa, 3) }}</td>
        <td v-if="hasUnits" class="number">{{ formatNumber(f1, 2) }}</td>
        <td class="number">{{ formatNumber(words) }}</td>
      </tr>
    </tbody>
  </table>
</template>
