<script setup lang="ts">
import type { Preset } from '../../../src/model/types.ts';
import type { RunSettings } from '../../../src/studio/training/runs.ts';
import type { OutputOf } from '../../api/client.ts';
import FormField from '../../components/FormField.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { t } from './messages.ts';

/** The settings that only one preset takes. */
defineProps<{ preset?: Preset; options: OutputOf<'train/options'> }>();
const settings = defineModel<RunSettings>({ required: true });
</script>

<template>
  <div v-if="preset === 'paper'" class="columns">
    <SelectField
      v-model="settings.variant"
      :label="t('form.variant')"
      :options="options.variants"
      :name-of="(name) => t(`variants.${name}`)"
      :unset="t('form.default')"
    />
    <FormField :label="t('form.characterWidth')">
      <input
        v-model="settings.characterWidth"
        type="number"
        min="1"
        :max="options.widest.character"
        :placeholder="t('form.default')"
      />
    </FormField>
    <FormField :label="t('form.typeWidth')">
      <input
        v-model="settings.typeWidth"
        type="number"
        min="1"
        :max="options.widest.type"
        :placeholder="t('form.default')"
      />
    </FormField>
  </div>
  <template v-else-if="preset === 'lstm'">
    <PathField
      :model-value="settings.languageModel ?? ''"
      :label="t('form.languageModel')"
      :hint="t('form.languageModelHint')"
      kind="file"
      @update:model-value="settings.languageModel = $event"
    />
    <div class="columns">
      <SelectField
        v-model="settings.transfer"
        :label="t('form.transfer')"
        :options="options.transfers"
        :unset="t('form.default')"
      />
      <FormField :label="t('form.layers')">
        <input v-model="settings.layers" type="number" min="1" max="2" :placeholder="t('form.default')" />
      </FormField>
      <FormField :label="t('form.width')">
        <input
          v-model="settings.width"
          type="number"
          min="16"
          :max="options.widest.layer"
          :placeholder="t('form.default')"
        />
      </FormField>
    </div>
  </template>
</template>

<style scoped>
.columns {
  --column: 180px;
}
</style>
