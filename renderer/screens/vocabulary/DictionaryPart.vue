<script setup lang="ts">
import AppCard from '../../components/AppCard.vue';
import { useProject } from '../../stores/project.ts';
import { t } from './messages.ts';
import WordFile from './WordFile.vue';
import WordList from './WordList.vue';

const project = useProject();
</script>

<template>
  <AppCard
    :title="t('parts.dictionary')"
    :lead="t(project.summary?.model ? 'dictionary.lead' : 'dictionary.noModel')"
    ><WordList
  /></AppCard>
  <WordFile v-if="project.may('lead')" />
</template>
