<script setup lang="ts">
import { computed } from 'vue';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import { say } from '../../i18n.ts';
import { useProject } from '../../stores/project.ts';
import { gainOver, modelName } from './describe.ts';
import DevFigure from './DevFigure.vue';
import { t } from './messages.ts';

/** What came of the runs of one job. Their scores are those of the list of runs, and so follow dev. */
const props = defineProps<{ ids: number[] }>();
const project = useProject();
const { data: all } = useQuery('runs/list');

const runs = computed(() => props.ids.flatMap((id) => all.value?.find((run) => run.id === id) ?? []));
const before = computed(() => runs.value[0]?.record.before);
const inUse = computed(() => runs.value.find(({ id }) => id === project.summary?.model?.run));
const heldBack = computed(() =>
  runs.value.filter((run) => run.record.heldBack && run.hasModel && run !== inUse.value),
);
const hasNoGain = computed(() => (gainOver(before.value?.dev, inUse.value?.record.dev) ?? 1) < 0.005);
const comparison = computed(() => ({
  path: '/evaluate',
  query: before.value && { against: before.value.run === null ? 'starter' : `run:${before.value.run}` },
}));
</script>

<template>
  <div v-if="runs.some(({ record }) => record.dev)" class="columns">
    <DevFigure v-if="before" :label="t('live.before', { name: modelName(before.run) })" :score="before.dev" />
    <DevFigure
      v-for="{ id, record } in runs"
      :key="id"
      :label="t(record.settings.rawText ? 'live.afterText' : 'live.after', { name: modelName(id) })"
      :score="record.dev"
      :base="before?.dev"
      :base-name="t('live.earlier')"
    />
  </div>
  <AppNotice
    v-if="inUse"
    :tone="hasNoGain ? 'info' : 'success'"
    :text="t(hasNoGain ? 'live.noGain' : 'live.done', { id: String(inUse.id) })"
  >
    <template #actions>
      <AppButton small :to="comparison">{{ t(before ? 'live.compare' : 'live.evaluate') }}</AppButton>
    </template>
  </AppNotice>
  <AppNotice v-for="{ id, record } in heldBack" :key="id" :tone="inUse ? 'info' : 'warning'">
    {{ modelName(id) }}: {{ say(record.heldBack!) }}
    <template #actions>
      <AppButton small @click="change('runs/activate', { run: id })">{{ t('runs.useAnyway') }}</AppButton>
    </template>
  </AppNotice>
</template>

<style scoped>
.columns {
  --column: 180px;
}
</style>
