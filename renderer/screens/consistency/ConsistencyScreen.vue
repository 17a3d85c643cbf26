<script setup lang="ts">
import { computed } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useProject } from '../../stores/project.ts';
import FindingList from './FindingList.vue';
import { t } from './messages.ts';
import MissingList from './MissingList.vue';

const PARTS = ['findings', 'missing'] as const;

const [project, route, router] = [useProject(), useRoute(), useRouter()];
const part = computed({
  get: () => (route.query.part === 'missing' || !project.may('lead') ? 'missing' : 'findings'),
  set: (value) => void router.replace({ query: { part: value } }),
});
</script>

<template>
  <div class="page">
    <PageHeader :title="t('title')" :lead="t('lead')">
      <ChoiceGroup
        v-if="project.may('lead')"
        v-model="part"
        hide-label
        :label="t('part')"
        :options="PARTS.map((value) => ({ value, label: t(`parts.${value}`) }))"
      />
    </PageHeader>
    <FindingList v-if="part === 'findings'" />
    <MissingList v-else />
  </div>
</template>
