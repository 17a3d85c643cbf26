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
import { splitLink } from '../../links.ts';
import { common } from '../../messages.ts';
import { useProject } from '../../stores/project.ts';
import { modelName } from '../models/describe.ts';
import DevFigure from '../models/DevFigure.vue';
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
const devLink = computed(() => {
  const { model, splits } = project.summary ?? {};
  if (!splits?.dev.complete) return { to: splitLink('dev'), text: t('figures.dev') };
  if (!model) return { to: '/models', text: t('figures.train') };
  return { to: '/evaluate', text: t('figures.run', { name: modelName(model.run) }) };
});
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
          <DevFigure
            :label="t('figures.f1')"
            :score="overview.dev"
            :base="project.summary?.model?.run ? overview.starterDev : null"
            :base-name="t('figures.starter')"
          >
            <RouterLink class="link" :to="devLink.to">{{ devLink.text }}</RouterLink>
          </DevFigure>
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
.link {
  display: block;
}
</style>
