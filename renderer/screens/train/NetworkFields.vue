<script setup lang="ts">
import type { Preset } from '../../../src/model/types.ts';
import type { RunSettings } from '../../../src/studio/models/runs.ts';
import type { OutputOf } from '../../api/client.ts';
import NumberField from '../../components/NumberField.vue';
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
    <NumberField
      v-model="settings.characterWidth"
      :label="t('form.characterWidth')"
      min="1"
      :max="options.widest.character"
      :placeholder="t('form.default')"
    />
    <NumberField
      v-model="settings.typeWidth"
      :label="t('form.typeWidth')"
      min="1"
      :max="options.widest.type"
      :placeholder="t('form.default')"
    />
  </div>
  <template v-else-if="preset === 'lstm'">
    <PathField
      :model-value="settings.languageModel ?? ''"
      :label="t('form.languageModel')"
      :hint="t('form.languageModelHint')"
      kind="file"
      extension=".klm"
      @update:model-value="settings.languageModel = $event || undefined"
    />
    <div class="columns">
      <SelectField
        v-model="settings.transfer"
        :label="t('form.transfer')"
        :options="options.transfers"
        :unset="t('form.default')"
      />
      <NumberField
        v-model="settings.layers"
        :label="t('form.layers')"
        min="1"
        max="2"
        :placeholder="t('form.default')"
      />
      <NumberField
        v-model="settings.width"
        :label="t('form.width')"
        min="16"
        :max="options.widest.layer"
        :placeholder="t('form.default')"
      />
    </div>
    <label class="check"
      ><input v-model="settings.charactersOnly" type="checkbox" />{{ t('form.charactersOnly') }}</label
    >
  </template>
</template>

<style scoped>
.columns {
  --column: 180px;
}
</style>
