<script setup lang="ts">
import type { FieldGroup, Standard } from '../../src/text/corpus.ts';
import { fieldsOfGroups, GROUP_NAMES } from '../../src/text/standard-fields.ts';
import { defineMessages } from '../i18n.ts';
import { common } from '../messages.ts';

/** `brief` leaves out which fields each group has. */
const props = defineProps<{ standard: Standard; brief?: boolean }>();
const groups = defineModel<FieldGroup[]>({ required: true });
const fieldsIn = (group: FieldGroup) =>
  fieldsOfGroups(props.standard, [group])
    .map((field) => common(`fields.${field}`))
    .join(' · ');
</script>

<script lang="ts">
const t = defineMessages({
  en: {
    legend: 'Besides the cuts, also annotate',
    tags: 'Parts of speech',
    readings: 'Readings and lemmas',
    units: 'Larger units',
  },
  ja: {
    legend: '切れ目のほかに注釈する項目',
    tags: '品詞と活用',
    readings: '読みと原形',
    units: '文節などの単位',
  },
});
</script>

<template>
  <fieldset>
    <legend>{{ t('legend') }}</legend>
    <div :class="brief ? 'row' : 'stack'">
      <label v-for="group in GROUP_NAMES" :key="group" class="check" :title="fieldsIn(group)">
        <input v-model="groups" type="checkbox" :value="group" />{{ t(group) }}
        <span v-if="!brief" class="muted small">{{ fieldsIn(group) }}</span>
      </label>
    </div>
  </fieldset>
</template>

<style scoped>
.row,
.stack {
  gap: 2px 14px;
}
</style>
