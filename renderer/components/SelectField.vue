<script setup lang="ts" generic="Value extends string">
import FormField from './FormField.vue';

/** `unset` names the choice of leaving it open, whose value is undefined. */
defineProps<{
  label: string;
  options: readonly Value[];
  nameOf?: (value: Value) => string;
  unset?: string;
  hint?: string;
}>();
const chosen = defineModel<Value>();
</script>

<template>
  <FormField :label="label" :hint="hint">
    <select v-model="chosen">
      <option v-if="unset" :value="undefined">{{ unset }}</option>
      <option v-for="option in options" :key="option" :value="option">
        {{ nameOf?.(option) ?? option }}
      </option>
    </select>
  </FormField>
</template>
