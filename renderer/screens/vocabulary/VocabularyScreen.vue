<script setup lang="ts">
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useAddressChoice } from '../../place.ts';
import { useProject } from '../../stores/project.ts';
import DictionaryPart from './DictionaryPart.vue';
import ExportPart from './ExportPart.vue';
import { t } from './messages.ts';
import NewWords from './NewWords.vue';

const PARTS = { new: NewWords, dictionary: DictionaryPart, export: ExportPart };
type Part = keyof typeof PARTS;

const names: Part[] = useProject().may('lead') ? (Object.keys(PARTS) as Part[]) : ['dictionary'];
const part = useAddressChoice('part', names);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')">
      <ChoiceGroup
        v-if="names.length > 1"
        v-model="part"
        hide-label
        :label="t('part')"
        :options="names"
        :name-of="(value) => t(`parts.${value}`)"
      />
    </PageHeader>
    <component :is="PARTS[part]" />
  </div>
</template>
