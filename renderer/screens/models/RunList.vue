<script setup lang="ts">
import { Upload } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { RunSettings } from '../../../src/studio/models/settings.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ConfirmDialog from '../../components/ConfirmDialog.vue';
import PathDialog from '../../components/PathDialog.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useJob } from '../../stores/job.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';
import ModelExport from './ModelExport.vue';
import RunRow from './RunRow.vue';

const PAGE = 20;

/** `busy` says that a run is under way or queued, which may be one that was resumed. */
defineProps<{ busy: boolean; start: (settings: RunSettings) => Promise<unknown> }>();
const project = useProject();
const { data: runs, failure } = useQuery('runs/list');
const model = computed(() => project.summary?.model);

const withUpdates = usePlace('train.updates', false);
const limit = usePlace('train.limit', PAGE);
const updates = computed(() => runs.value?.filter(({ kind }) => kind === 'update').length);
const shown = computed(() =>
  (runs.value ?? []).filter(
    ({ kind, id }, i) => withUpdates.value || kind !== 'update' || id === model.value?.run || i === 0,
  ),
);

const [exporting, deleting, picking] = [ref<number>(), ref<number>(), ref(false)];
const importing = useJob('runs/import');

async function importModel(path: string): Promise<void> {
  const run = await importing.start({ path });
  if (run) toast(t('files.imported', { id: String(run.id) }), 'success');
}

const isCheckpoint = computed(() => runs.value?.find(({ id }) => id === deleting.value)?.resumable);
</script>

<template>
  <AppCard :title="t('runs.title')">
    <template #actions>
      <label v-if="updates" class="check"
        ><input v-model="withUpdates" type="checkbox" />{{ t('runs.updates', { n: updates }) }}</label
      >
      <AppButton :icon="Upload" @click="picking = true">{{ t('runs.import') }}</AppButton>
    </template>
    <AppNotice :failure="failure ?? importing.failure" />
    <ModelExport v-model="exporting" />
    <table v-if="shown.length" class="table">
      <thead>
        <tr>
          <th>{{ t('runs.columns.run') }}</th>
          <th>{{ t('runs.columns.settings') }}</th>
          <th class="number">{{ common('counts.sentences') }}</th>
          <th class="number">{{ t('dev.title') }}</th>
          <th class="number">{{ t('runs.columns.time') }}</th>
          <th>{{ t('runs.columns.state') }}</th>
          <th>
            <span class="visually-hidden">{{ common('actions') }}</span>
          </th>
        </tr>
      </thead>
      <tbody>
        <RunRow
          v-for="run in shown.slice(0, limit)"
          :key="run.id"
          :run="run"
          :active="run.id === model?.run"
          :resume="busy ? undefined : () => start({ resume: run.id })"
          @export="exporting = run.id"
          @delete="deleting = run.id"
        />
      </tbody>
    </table>
    <p v-else-if="runs" class="muted">{{ t('runs.none') }}</p>
    <AppButton v-if="shown.length > limit" class="more" @click="limit += PAGE">{{
      common('more')
    }}</AppButton>

    <PathDialog
      v-model="picking"
      :title="t('runs.import')"
      kind="file"
      extension=".kmodel"
      @pick="importModel"
    />
    <ConfirmDialog
      v-model="deleting"
      :title="t(isCheckpoint ? 'runs.discard' : 'runs.delete', { id: String(deleting) })"
      :action="t('files.delete')"
      @confirm="(run) => change('runs/delete', { run })"
      ><p>{{ t(isCheckpoint ? 'files.discardText' : 'files.deleteText') }}</p></ConfirmDialog
    >
  </AppCard>
</template>
