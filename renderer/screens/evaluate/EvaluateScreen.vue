<script setup lang="ts">
import { FileText, Target } from '@lucide/vue';
import { computed, onUnmounted, ref, watch } from 'vue';
import { useRoute, useRouter } from 'vue-router';
import type { JobState } from '../../../src/studio/jobs/runner.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import { language, say } from '../../i18n.ts';
import { isOver, useJob, useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import ComparisonCard from './ComparisonCard.vue';
import ErrorsCard from './ErrorsCard.vue';
import FoldsForm from './FoldsForm.vue';
import { t } from './messages.ts';
import ScoresCard from './ScoresCard.vue';
import SystemField from './SystemField.vue';

const TARGETS = ['dev', 'test', 'folds'] as const;

const [route, router, project, jobs] = [useRoute(), useRouter(), useProject(), useJobs()];
const { data: systems } = useQuery('evaluate/systems', undefined, ['model']);

/** The choices live in the address, so that the way back from the editor leads to the same scores. */
const inAddress = (key: string) =>
  computed({
    get: () => String(route.query[key] ?? ''),
    set: (value) => void router.replace({ query: { ...route.query, [key]: value || undefined } }),
  });
const [on, model, against] = ['on', 'model', 'against'].map(inAddress);
const target = computed({
  get: () => TARGETS.find((name) => name === on.value) ?? 'dev',
  set: (value) => (on.value = value),
});
const options = computed(() =>
  TARGETS.map((value) => ({ value, label: value === 'folds' ? t('form.folds') : value })),
);

const lacks = computed(() => {
  if (target.value === 'folds') return null;
  if (!project.summary?.splits[target.value].complete) return 'gold';
  return model.value || project.summary.model ? null : 'model';
});

const scoring = useJob('evaluate/start');
const stop = () => void (scoring.running.value && scoring.cancel());
watch(
  [target, model, against, lacks],
  ([split]) => {
    stop();
    if (split === 'folds' || lacks.value || route.path !== '/evaluate') return;
    void scoring.start({ split, model: model.value || undefined, against: against.value || undefined });
  },
  { immediate: true },
);
onUnmounted(stop);

const folding = computed(() =>
  jobs.all.findLast((job): job is JobState<'crossValidate'> => job.task === 'crossValidate'),
);
const job = computed(() =>
  target.value === 'folds' ? folding.value : lacks.value ? undefined : scoring.state.value,
);
const running = computed(() => (job.value && !isOver(job.value) ? job.value : undefined));
const evaluation = computed(() => job.value?.result);
const saving = ref(false);
</script>

<template>
  <div class="page">
    <PageHeader :title="t('title')" :lead="t('lead')">
      <AppButton :icon="FileText" :disabled="!evaluation" @click="saving = true">{{ t('report') }}</AppButton>
    </PageHeader>
    <AppCard>
      <div class="columns choices">
        <ChoiceGroup v-model="target" :label="t('form.on')" :options="options" />
        <template v-if="target !== 'folds'">
          <SystemField
            v-model="model"
            :label="t('form.model')"
            :unset="t('form.current')"
            :systems="systems ?? []"
          />
          <SystemField
            v-model="against"
            :label="t('form.against')"
            :unset="t('form.nothing')"
            :systems="systems ?? []"
          />
        </template>
      </div>
      <FoldsForm v-if="target === 'folds'" :running="running?.id" />
      <p v-else class="muted small">{{ t(target === 'test' ? 'form.test' : 'form.analyser') }}</p>
    </AppCard>

    <ProgressBar v-if="running" :label="t('form.scoring')" :value="running.progress?.fraction" />
    <AppNotice :failure="job?.failure" />
    <AppCard v-if="lacks === 'gold'">
      <EmptyState :icon="Target" :title="t('empty.title', { split: target })" :text="t('empty.text')">
        <AppButton variant="primary" to="/annotate">{{ t('empty.annotate') }}</AppButton>
        <AppButton @click="target = 'folds'">{{ t('form.folds') }}</AppButton>
      </EmptyState>
    </AppCard>
    <AppCard v-else-if="lacks">
      <EmptyState :icon="Target" :title="t('empty.noModel')">
        <AppButton variant="primary" to="/train">{{ t('empty.train') }}</AppButton>
      </EmptyState>
    </AppCard>
    <template v-else-if="job && evaluation">
      <ScoresCard :evaluation="evaluation" />
      <ComparisonCard
        v-if="evaluation.comparison"
        :name="say(evaluation.name)"
        :comparison="evaluation.comparison"
      />
      <ErrorsCard :name="say(evaluation.name)" :errors="evaluation.errors" />
      <SaveDialog
        v-if="saving"
        :title="t('reportTitle')"
        :suffix="`-${target}.html`"
        :save="(place) => call('evaluate/report', { ...place, job: job!.id, language: language() })"
        @close="saving = false"
      />
    </template>
  </div>
</template>

<style scoped>
.choices {
  --column: 260px;
}
</style>
