<script setup lang="ts">
import { computed } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import PageHeader from '../../components/PageHeader.vue';
import DictionaryPart from './DictionaryPart.vue';
import { t } from './messages.ts';
import RulesPart from './RulesPart.vue';
import TagSetPart from './TagSetPart.vue';

const PARTS = { rules: RulesPart, dictionary: DictionaryPart, tags: TagSetPart };
const NAMES = Object.keys(PARTS) as (keyof typeof PARTS)[];

const [route, router] = [useRoute(), useRouter()];
const part = computed({
  get: () => NAMES.find((name) => name === route.query.part) ?? 'rules',
  set: (value) => void router.replace({ query: { part: value } }),
});
</script>

<template>
  <div class="page">
    <PageHeader :title="t('title')" :lead="t('lead')">
      <ChoiceGroup
        v-model="part"
        hide-label
        :label="t('part')"
        :options="NAMES.map((value) => ({ value, label: t(`parts.${value}`) }))"
      />
    </PageHeader>
    <component :is="PARTS[part]" />
  </div>
</template>
