<script setup lang="ts">
import ChoiceGroup from '../components/ChoiceGroup.vue';
import { t } from '../messages.ts';
import { usePreferences } from '../stores/preferences.ts';

const { values, set } = usePreferences();
</script>

<template>
  <ChoiceGroup
    :model-value="values.language"
    :label="t('settings.language')"
    :options="[
      { value: 'ja', label: '日本語' },
      { value: 'en', label: 'English' },
    ]"
    @update:model-value="set({ language: $event })"
  />
</template>
