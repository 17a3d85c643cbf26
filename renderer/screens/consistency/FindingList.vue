<script setup lang="ts">
import { CircleCheck, ListChecks } from '@lucide/vue';
import { computed } from 'vue';
import type { FieldFinding } from '../../../src/studio/audit/field-findings.ts';
import type { Finding } from '../../../src/studio/audit/findings.ts';
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import EmptyState from '../../components/EmptyState.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import { formatTime } from '../../i18n.ts';
import { moveByRow } from '../../keyboard.ts';
import { common } from '../../messages.ts';
import { useAddressChoice, usePlace } from '../../place.ts';
import { useLatest } from '../../stores/job.ts';
import { useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import FieldFindingRow from './FieldFindingRow.vue';
import FindingRow from './FindingRow.vue';
import { t } from './messages.ts';

const PAGE = 30;
type Row = Finding | FieldFinding;
const KINDS = {
  all: ({ state }: Row) => state === 'open',
  variation: (row: Row) => row.state === 'open' && 'variation' in row && !!row.variation,
  doubted: ({ state, margin }: Row) => state === 'open' && margin !== null,
  fields: (row: Row) => row.state === 'open' && 'field' in row,
  intended: ({ state }: Row) => state === 'intended',
};
type Kind = keyof typeof KINDS;

const [project, audit] = [useProject(), useLatest('audit')];
const hasGold = computed(() =>
  Object.values(project.summary!.splits).some((split) => split.complete + split.partial),
);
const start = async () => useJobs().track(await call('audit/start'));

const { data, failure } = useQuery('audit/findings');
const kind = useAddressChoice('kind', Object.keys(KINDS) as Kind[]);
const kinds = computed(() =>
  (Object.keys(KINDS) as Kind[]).filter(
    (one) => one !== 'fields' || kind.value === one || project.summary?.annotates.length,
  ),
);
const rows = computed((): Row[] =>
  [...(data.value?.findings ?? []), ...(data.value?.fieldFindings ?? [])].sort((a, b) => b.score - a.score),
);
const open = computed(() => rows.value.filter(KINDS[kind.value]).length);

/** A row that has been dealt with stays in its place, with its undo, until another list is shown. */
const kept = usePlace<{ list: string; shown: number; handled: Set<string> }>('consistency.findings');
const place = computed(() => {
  const list = `${data.value?.at} ${kind.value}`;
  return kept.value?.list === list ? kept.value : { list, shown: PAGE, handled: new Set<string>() };
});
const keyOf = (row: Row) => `${row.sentence}:${'field' in row ? `${row.start}:${row.field}` : row.gap}`;
const findings = computed(() =>
  rows.value.filter((row) => KINDS[kind.value](row) || place.value.handled.has(keyOf(row))),
);

function keep(finding: Row): void {
  kept.value = { ...place.value, handled: new Set(place.value.handled).add(keyOf(finding)) };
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
    :title="t('findings.count', { n: open })"
    :lead="t('findings.checked', { n: data.sentences, time: formatTime(data.at) })"
  >
    <template #actions>
      <ChoiceGroup
        v-model="kind"
        hide-label
        :label="t('findings.show')"
        :options="kinds"
        :name-of="(value) => t(`findings.kinds.${value}`)"
      />
      <AppButton :disabled="audit.running" @click="start">{{ t('findings.again') }}</AppButton>
    </template>
    <AppNotice v-for="note in data.notes" :key="note.en" :text="note" />
    <ol v-if="findings.length" class="plain" @keydown="moveByRow">
      <template v-for="row in findings.slice(0, place.shown)" :key="keyOf(row)">
        <FieldFindingRow v-if="'field' in row" :finding="row" :done="!KINDS[kind](row)" @handle="keep(row)" />
        <FindingRow v-else :finding="row" :done="!KINDS[kind](row)" @handle="keep(row)" />
      </template>
    </ol>
    <EmptyState v-else :icon="CircleCheck" :title="t('findings.none')" />
    <AppButton
      v-if="place.shown < findings.length"
      class="more"
      data-repeats
      @click="kept = { ...place, shown: place.shown + PAGE }"
      >{{ common('more') }}</AppButton
    >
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
