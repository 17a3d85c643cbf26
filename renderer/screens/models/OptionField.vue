<script setup lang="ts">
import { computed } from 'vue';
import type { Option, OptionValues } from '../../../src/training/presets.ts';
import NumberField from '../../components/NumberField.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { say } from '../../i18n.ts';
import { t } from './messages.ts';

/** The control for one option that a descriptor declares. */
const props = defineProps<{ option: Option }>();
const value = defineModel<OptionValues[string]>();
const label = computed(() => say(props.option.label));
const choiceName = (name: string) =>
  props.option.type === 'choice' ? say(props.option.choices[name]) : name;
</script>

<template>
  <label v-if="option.type === 'flag'" class="check wide">
    <input v-model="value" type="checkbox" :false-value="undefined" />{{ label }}
  </label>
  <PathField
    v-else-if="option.type === 'file'"
    class="wide"
    :model-value="String(value ?? '')"
    :label="label"
    :hint="option.hint && say(option.hint)"
    kind="file"
    :extension="option.extension"
    @update:model-value="value = $event || undefined"
  />
  <SelectField
    v-else-if="option.type === 'choice'"
    :model-value="value as string"
    :label="label"
    :options="Object.keys(option.choices)"
    :name-of="choiceName"
    :unset="t('form.default')"
    @update:model-value="value = $event"
  />
  <NumberField
    v-else
    :model-value="value as number"
    :label="label"
    :min="option.min"
    :max="option.max"
    :step="option.step ?? (option.type === 'number' ? 'any' : 1)"
    :placeholder="option.default ?? t('form.default')"
    @update:model-value="value = $event"
  />
</template>

<style scoped>
.wide {
  grid-column: 1 / -1;
}
</style>
