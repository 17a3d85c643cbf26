<script setup lang="ts">
import { computed } from 'vue';
import type { DictionaryEntry } from '../../../src/project/dictionary.ts';
import { withVisibleSpaces } from '../../glyphs.ts';
import { moveByRow } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { t } from './messages.ts';

const props = defineProps<{ entries: DictionaryEntry[]; count: number }>();
defineSlots<{ actions?: (entry: DictionaryEntry) => unknown }>();

const fields = computed(() =>
  (['pos', 'reading', 'lemma'] as const).filter(
    (field) => field === 'pos' || props.entries.some((entry) => entry[field]),
  ),
);
</script>

<template>
  <table class="table dense" @keydown="moveByRow">
    <thead>
      <tr>
        <th>{{ t('dictionary.count', { n: count }) }}</th>
        <th v-for="field in fields" :key="field">{{ common(`fields.${field}`) }}</th>
        <th v-if="$slots.actions" class="number">{{ common('actions') }}</th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="entry in entries" :key="entry.word" data-row>
        <th scope="row">
          <span class="corpus word" lang="ja">{{ withVisibleSpaces(entry.word) }}</span>
          <span v-if="entry.heldOut" class="badge" :title="t('dictionary.heldOutHint')">{{
            t('dictionary.heldOut')
          }}</span>
        </th>
        <td v-for="field in fields" :key="field" lang="ja">{{ entry[field] }}</td>
        <td v-if="$slots.actions" class="number"><slot name="actions" v-bind="entry" /></td>
      </tr>
    </tbody>
  </table>
</template>

<style scoped>
.word {
  margin-inline-end: 8px;
  font-size: 16px;
}
</style>
