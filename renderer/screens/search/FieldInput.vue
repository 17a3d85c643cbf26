<script setup lang="ts">
import { computed, useId } from 'vue';
import type { FieldName } from '../../../src/text/corpus.ts';
import { isUnitFlag } from '../../../src/text/score-fields.ts';
import { spellValue } from './fields.ts';

/** `options` are the only choices for a tag, and suggestions for any other field. */
const props = defineProps<{ field: FieldName; label: string; options: string[] }>();
const value = defineModel<string>({ required: true });
const list = useId();

const choices = computed(() => {
  if (isUnitFlag(props.field)) return ['B', 'I'];
  const isTag = props.field === 'pos' || props.field === 'longUnitPos' || props.field === 'upos';
  return isTag ? [...new Set([...props.options, value.value])].filter(Boolean) : null;
});
</script>

<template>
  <select v-if="choices" v-model="value" :aria-label="label">
    <option value="">—</option>
    <option v-for="choice in choices" :key="choice" :value="choice">{{ spellValue(field, choice) }}</option>
  </select>
  <template v-else>
    <input
      v-model="value"
      :aria-label="label"
      :list="options.length ? list : undefined"
      lang="ja"
      maxlength="200"
    />
    <datalist v-if="options.length" :id="list">
      <option v-for="option in options" :key="option" :value="option" />
    </datalist>
  </template>
</template>
