<script setup lang="ts">
import type { FieldName } from '../../../src/text/corpus.ts';
import { fieldsOf } from '../../../src/text/gold-fields.ts';
import type { Fields } from '../../../src/text/open-fields.ts';
import { common } from '../../messages.ts';
import { spellValue } from './fields.ts';
import { t } from './messages.ts';

/** The values of the fields in `notGold` are marked, as suggested cuts are. */
defineProps<{ fields: Fields; notGold?: FieldName[] }>();
</script>

<template>
  <span class="values">
    <template v-for="[field, value] in fieldsOf<string>(fields)" :key="field">
      <span
        :class="{ suggested: notGold?.includes(field) }"
        :lang="spellValue(field, value) === value ? 'ja' : undefined"
        :title="common(`fields.${field}`) + (notGold?.includes(field) ? t('values.notGold') : '')"
        >{{ spellValue(field, value) }}</span>{{ ' ' }}
    </template>
  </span>
</template>

<style scoped>
.values {
  display: inline-flex;
  flex-wrap: wrap;
  gap: 0 0.7em;
}
.suggested {
  color: var(--muted);
  text-decoration: underline dotted;
  text-underline-offset: 0.25em;
}
</style>
