<script setup lang="ts">
import { useAddressChoice } from '../../place.ts';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useProject } from '../../stores/project.ts';
import FindingList from './FindingList.vue';
import { t } from './messages.ts';
import MissingList from './MissingList.vue';

const PARTS = ['findings', 'missing'] as const;

const isLead = useProject().may('lead');
const part = useAddressChoice('part', isLead ? PARTS : ['missing']);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')">
      <ChoiceGroup
        v-if="isLead"
        v-model="part"
        hide-label
        :label="t('part')"
        :options="PARTS"
        :name-of="(value) => t(`parts.${value}`)"
      />
    </PageHeader>
    <FindingList v-if="part === 'findings'" />
    <MissingList v-else />
  </div>
</template>
