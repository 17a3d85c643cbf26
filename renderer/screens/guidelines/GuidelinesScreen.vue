<script setup lang="ts">
import { useAddressChoice } from '../../place.ts';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import PageHeader from '../../components/PageHeader.vue';
import { t } from './messages.ts';
import RulesPart from './RulesPart.vue';
import TagSetPart from './TagSetPart.vue';

const PARTS = { rules: RulesPart, tags: TagSetPart };
const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

const part = useAddressChoice('part', NAMES);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')">
      <ChoiceGroup
        v-model="part"
        hide-label
        :label="t('part')"
        :options="NAMES"
        :name-of="(value) => t(`parts.${value}`)"
      />
    </PageHeader>
    <component :is="PARTS[part]" />
  </div>
</template>
