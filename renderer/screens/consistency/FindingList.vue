<script setup lang="ts">
import { CircleCheck, ListChecks } from '@lucide/vue';
import { computed, ref, shallowReactive, shallowRef, watch } from 'vue';
import type { Finding } from '../../../src/studio/audit/findings.ts';
import { call } from '../../api/client.ts';
import { refreshQueries, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import EmptyState from '../../components/EmptyState.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatTime } from '../../i18n.ts';
import { moveByRow } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { useLatest } from '../../stores/job.ts';
import { useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import FindingRow from './FindingRow.vue';
import { t } from './messages.ts';

const PAGE = 30;
const KINDS = {
  all: (finding: Finding) => !finding.intended,
  variation: (finding: Finding) => !finding.intended && !!finding.variation,
  disputed: (finding: Finding) => !finding.intended && finding.margin !== null,
  intended: (finding: Finding) => finding.intended,
};
type Kind = keyof typeof KINDS;

const [project, audit] = [useProject(), useLatest('audit')];
const hasGold = computed(() =>
  Object.values(project.summary!.splits).some((split) => split.complete + split.partial),
);
const start = async () => useJobs().track(await call('audit/start'));

const { data, failure } = useQuery('audit/findings');
const kind = ref<Kind>('all');
const shown = shallowRef(PAGE);
const keyOf = ({ sentence, gap }: Finding) => `${sentence}:${gap}`;
const open = computed(() => new Set(data.value?.findings.filter(KINDS[kind.value]).map(keyOf)));

/** The list as it was opened. A row that has been dealt with stays in its place, with its undo. */
const listed = shallowRef<Finding[]>([]);
const handled = shallowReactive(new Set<Finding>());
const findings = computed(() => listed.value.filter((row) => handled.has(row) || open.value.has(keyOf(row))));
watch([kind, () => data.value?.at], () => {
  [listed.value, shown.value] = [data.value?.findings.filter(KINDS[kind.value]) ?? [], PAGE];
  handled.clear();
});

function changed(finding: Finding): Promise<void> {
  handled.add(finding);
  return refreshQueries();
}

/** The focus moves on after each answer, so a key that is held down would answer for findings unseen. */
function onKey(event: KeyboardEvent): void {
  if (event.repeat && event.key === 'Enter') event.preventDefault();
  else moveByRow(event);
}
</script>

<template>
  <AppNotice :failure="failure ?? audit.failure" />
  <AppCard v-if="audit.running" :title="common('tasks.audit')" :lead="t('findings.runningLead')">
    <template #actions>
      <AppButton @click="audit.cancel">{{ common('cancel') }}</AppButton>
    </template>
    <ProgressBar :label="common('tasks.audit')" :value="audit.state?.progress?.fraction" />
  </AppCard>

  <AppCard
    v-if="data"
    :title="t('findings.count', { n: open.size })"
    :lead="t('findings.checked', { n: data.sentences, time: formatTime(data.at) })"
  >
    <template #actions>
      <ChoiceGroup
        v-model="kind"
        hide-label
        :label="t('findings.show')"
        :options="Object.keys(KINDS) as Kind[]"
        :name-of="(value) => t(`findings.kinds.${value}`)"
      />
      <AppButton :disabled="audit.running" @click="start">{{ t('findings.again') }}</AppButton>
    </template>
    <AppNotice v-for="note in data.notes" :key="note.en" :text="note" />
    <ol v-if="findings.length" class="plain" @keydown="onKey">
      <FindingRow
        v-for="finding in findings.slice(0, shown)"
        :key="keyOf(finding)"
        :changed="() => changed(finding)"
        :finding="finding"
      />
    </ol>
    <EmptyState v-else :icon="CircleCheck" :title="t('findings.none')" />
    <AppButton v-if="shown < findings.length" class="more" @click="shown += PAGE">{{
      common('more')
    }}</AppButton>
  </AppCard>
  <template v-else-if="data === null && !audit.running">
    <EmptyState
      v-if="hasGold"
      :icon="ListChecks"
      :title="t('findings.never')"
      :text="t('findings.neverLead')"
    >
      <AppButton variant="primary" @click="start">{{ t('findings.run') }}</AppButton>
    </EmptyState>
    <EmptyState v-else :icon="ListChecks" :title="t('findings.noGold')" :text="t('findings.noGoldLead')">
      <AppButton variant="primary" to="/annotate">{{ common('go.annotate') }}</AppButton>
    </EmptyState>
  </template>
</template>
