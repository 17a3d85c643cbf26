<script setup lang="ts">
import { FolderInput, PenLine } from '@lucide/vue';
import { computed } from 'vue';
import { SPLITS } from '../../../src/text/corpus.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import EmptyState from '../../components/EmptyState.vue';
import KeyFigure from '../../components/KeyFigure.vue';
import PageHeader from '../../components/PageHeader.vue';
import { formatNumber } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import FinishCard from './FinishCard.vue';
import FlagsCard from './FlagsCard.vue';
import ForecastCard from './ForecastCard.vue';
import LearningCard from './LearningCard.vue';
import { t } from './messages.ts';
import PeopleCard from './PeopleCard.vue';
import ProgressTable from './ProgressTable.vue';

const project = useProject();
const { data: overview, failure } = useQuery('overview');

const splits = computed(() =>
  project.summary ? SPLITS.map((label) => ({ label, ...project.summary!.splits[label] })) : [],
);
const total = (key: 'complete' | 'partial') => splits.value.reduce((sum, split) => sum + split[key], 0);
const nextStep = computed(() =>
  project.summary?.splits.dev.complete
    ? { to: '/models', text: t('figures.train') }
    : { to: '/annotate', text: t('figures.dev') },
);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')">
      <AppButton v-if="project.sentences" variant="primary" :icon="PenLine" to="/annotate">{{
        common('go.annotate')
      }}</AppButton>
    </PageHeader>
    <AppNotice :failure="failure" />
    <EmptyState
      v-if="!project.sentences"
      :icon="FolderInput"
      :title="t('empty.title')"
      :text="t('empty.text')"
    >
      <AppButton variant="primary" to="/import">{{ common('go.import') }}</AppButton>
    </EmptyState>
    <template v-else-if="overview">
      <AppCard>
        <div class="columns figures">
          <KeyFigure :label="t('figures.gold')" :value="formatNumber(total('complete'))">
            {{
              t(total('partial') ? 'figures.partial' : 'figures.of', {
                n: project.sentences,
                partial: total('partial'),
              })
            }}
          </KeyFigure>
          <KeyFigure :label="t('figures.f1')" :value="formatNumber(overview.devF1, 2)">
            <RouterLink v-if="overview.devF1 === null" :to="nextStep.to">{{ nextStep.text }}</RouterLink>
            <RouterLink v-else to="/evaluate">{{
              t('figures.run', { id: String(project.summary?.model?.run) })
            }}</RouterLink>
          </KeyFigure>
          <KeyFigure :label="t('figures.pace')" :value="formatNumber(overview.pace.perHour?.items)">
            {{ t('figures.recent', { day: overview.pace.day, week: overview.pace.week }) }}
          </KeyFigure>
          <KeyFigure :label="t('figures.flags')" :value="formatNumber(overview.flags.count)">
            <RouterLink v-if="overview.flags.count" to="/annotate?mode=flagged">{{
              t('figures.review')
            }}</RouterLink>
            <template v-else>{{ t('figures.noFlags') }}</template>
          </KeyFigure>
        </div>
      </AppCard>
      <FinishCard />
      <ForecastCard :overview="overview" />
      <AppCard :title="t('progress.title')">
        <ProgressTable :heading="common('counts.split')" :rows="splits" />
        <ProgressTable :heading="t('progress.source')" :rows="overview.sources" />
      </AppCard>
      <PeopleCard :people="overview.annotators" />
      <FlagsCard v-if="overview.flags.count" :flags="overview.flags" />
      <LearningCard :overview="overview" />
    </template>
  </div>
</template>

<style scoped>
.figures {
  --column: 140px;
}
</style>
