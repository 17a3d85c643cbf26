<script setup lang="ts">
import ChoiceGroup from '../components/ChoiceGroup.vue';
import { common } from '../messages.ts';
import { usePreferences } from '../stores/preferences.ts';

const NAMES = { ja: '日本語', en: 'English' };

const { values, set } = usePreferences();
</script>

<template>
  <ChoiceGroup
    :model-value="values.language"
    :label="common('settings.language')"
    :options="['ja', 'en']"
    :name-of="(language) => NAMES[language]"
    @update:model-value="set({ language: $event })"
  />
</template>
