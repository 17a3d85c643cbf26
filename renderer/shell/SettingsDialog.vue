<script setup lang="ts">
import AppDialog from '../components/AppDialog.vue';
import ChoiceGroup from '../components/ChoiceGroup.vue';
import FormField from '../components/FormField.vue';
import SegmentedText from '../components/SegmentedText.vue';
import { common } from '../messages.ts';
import { THEMES, TYPE_SIZES, usePreferences } from '../stores/preferences.ts';
import { useProject } from '../stores/project.ts';
import LanguageChoice from './LanguageChoice.vue';

const open = defineModel<boolean>({ required: true });
const { values, set } = usePreferences();
const project = useProject();
</script>

<template>
  <AppDialog v-model="open" :title="common('settings.title')">
    <LanguageChoice />
    <ChoiceGroup
      :model-value="values.theme"
      :label="common('settings.theme')"
      :options="THEMES"
      :name-of="(value) => common(`settings.${value}`)"
      @update:model-value="set({ theme: $event })"
    />
    <FormField :label="common('settings.typeSize')">
      <input
        v-model.number="values.typeSize"
        type="range"
        v-bind="TYPE_SIZES"
        @change="set({ typeSize: values.typeSize })"
      />
    </FormField>
    <p class="sample" :style="{ fontSize: `${values.typeSize}px` }">
      <SegmentedText text="言葉の切れ目" gaps="-||--" />
    </p>
    <p class="muted small">{{ common('settings.version', { version: project.version }) }}</p>
  </AppDialog>
</template>

<style scoped>
.sample {
  line-height: 84px;
  text-align: center;
}
</style>
