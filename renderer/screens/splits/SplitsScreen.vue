<script setup lang="ts">
import { computed } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import SplitTable from '../../components/SplitTable.vue';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import DealForm from './DealForm.vue';
import LeakCheck from './LeakCheck.vue';
import { t } from './messages.ts';

const project = useProject();
const summary = computed(() => project.summary!);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <EmptyState v-if="!project.sentences" :title="t('empty.title')" :text="t('empty.text')">
      <AppButton variant="primary" to="/import">{{ common('go.import') }}</AppButton>
    </EmptyState>
    <template v-else>
      <div class="columns">
        <AppCard :title="t('now')" :lead="t('documents', { n: summary.documents })">
          <SplitTable
            :columns="[
              { label: common('counts.sentences'), count: (split) => summary.splits[split].sentences },
              { label: common('counts.complete'), count: (split) => summary.splits[split].complete },
              { label: common('counts.partial'), count: (split) => summary.splits[split].partial },
            ]"
          />
        </AppCard>
        <DealForm :dealing="summary.dealing" />
      </div>
      <LeakCheck />
    </template>
  </div>
</template>
