<script setup lang="ts">
import { FileText, Target } from '@lucide/vue';
import { computed, ref } from 'vue';
import { useRoute } from 'vue-router';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import EmptyState from '../../components/EmptyState.vue';
import JobStatus from '../../components/JobStatus.vue';
import PageHeader from '../../components/PageHeader.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import { language, say } from '../../i18n.ts';
import { common } from '../../messages.ts';
import { useAddress, useAddressChoice } from '../../place.ts';
import { useJobResult, useLatest } from '../../stores/job.ts';
import { useProject } from '../../stores/project.ts';
import ComparisonCard from './ComparisonCard.vue';
import ErrorsCard from './ErrorsCard.vue';
import FieldScoresCard from './FieldScoresCard.vue';
import FoldsForm from './FoldsForm.vue';
import { t } from './messages.ts';
import ScoresCard from './ScoresCard.vue';
import SystemField from './SystemField.vue';

const TARGETS = ['dev', 'test', 'folds'] as const;

const [route, project] = [useRoute(), useProject()];
const { data: systems } = useQuery('evaluate/systems');

const target = useAddressChoice('on', TARGETS);
const [model, against] = [useAddress('model'), useAddress('against')];

const lacks = computed(() => {
  if (target.value === 'folds') return null;
  if (!project.summary?.splits[target.value].complete) return 'gold';
  return model.value || project.summary.model ? null : 'model';
});

const scoring = useJobResult('evaluate/start', () =>
  target.value === 'folds' || lacks.value || route.path !== '/evaluate'
    ? null
    : { split: target.value, model: model.value || undefined, against: against.value || undefined },
);
const folding = useLatest('crossValidate');
const job = computed(() => (target.value === 'folds' ? folding : scoring));
const evaluation = computed(() => (lacks.value ? undefined : job.value.result));
const outdated = computed(() => target.value !== 'folds' && scoring.outdated);
/** Folds take too long to be scored again unasked. */
const foldsOutdated = computed(
  () => target.value === 'folds' && folding.result?.entry !== project.summary?.entry,
);
const saving = ref(false);
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')">
      <AppButton :icon="FileText" :disabled="!evaluation || outdated" @click="saving = true">{{
        t('report')
      }}</AppButton>
    </PageHeader>
    <AppCard>
      <div class="columns choices">
        <ChoiceGroup
          v-model="target"
          :label="t('form.on')"
          :options="TARGETS"
          :name-of="(name) => (name === 'folds' ? t('form.folds') : name)"
        />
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
      <FoldsForm v-if="target === 'folds'" />
      <p v-else class="muted small">{{ t(target === 'test' ? 'form.test' : 'form.analyser') }}</p>
    </AppCard>

    <JobStatus v-if="!lacks" :label="common('tasks.evaluate')" :job="job" />
    <EmptyState
      v-if="lacks === 'gold'"
      :icon="Target"
      :title="t('empty.title', { split: target })"
      :text="t('empty.text')"
    >
      <AppButton variant="primary" to="/annotate">{{ common('go.annotate') }}</AppButton>
      <AppButton @click="target = 'folds'">{{ t('form.folds') }}</AppButton>
    </EmptyState>
    <EmptyState v-else-if="lacks" :icon="Target" :title="t('empty.noModel')">
      <AppButton variant="primary" to="/models">{{ common('go.train') }}</AppButton>
    </EmptyState>
    <template v-else-if="evaluation">
      <AppNotice v-if="outdated" tone="warning" :text="t('outdated')" />
      <AppNotice v-if="foldsOutdated" tone="warning" :text="t('foldsOutdated')" />
      <ScoresCard :evaluation="evaluation" />
      <FieldScoresCard :evaluation="evaluation" />
      <ComparisonCard
        v-if="evaluation.comparison"
        :name="say(evaluation.name)"
        :comparison="evaluation.comparison"
      />
      <ErrorsCard
        :name="say(evaluation.name)"
        :errors="evaluation.errors"
        :field-errors="evaluation.fieldErrors"
      />
      <SaveDialog
        v-if="saving"
        :title="t('reportTitle')"
        :suffix="`-${target}.html`"
        :save="(place) => call('evaluate/report', { ...place, job: job.id!, language: language() })"
        @close="saving = false"
      />
    </template>
  </div>
</template>

<style scoped>
.choices {
  --column: 250px;
}
</style>
