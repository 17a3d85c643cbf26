<script setup lang="ts">
import { ref } from 'vue';
import type { Backup } from '../../../src/project/backups.ts';
import { change, useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import ConfirmDialog from '../../components/ConfirmDialog.vue';
import { formatNumber, formatTime } from '../../i18n.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';

/** The backups of the open project, or of `all` projects. */
const props = defineProps<{ all?: boolean }>();
const project = useProject();
const { data: backups } = useQuery(props.all ? 'backups/all' : 'backups/list');
const deleting = ref<Backup>();

async function restore(path: string): Promise<void> {
  await change('backups/restore', { path });
  toast(t('restored', { path: project.summary?.path ?? '' }), 'success');
}
</script>

<template>
  <table v-if="backups?.length" class="table">
    <thead>
      <tr>
        <th v-if="all">{{ t('project') }}</th>
        <th>{{ t('when') }}</th>
        <th>{{ t('holds') }}</th>
        <th class="number">{{ t('size') }}</th>
        <th>
          <span class="visually-hidden">{{ t('restore') }}</span>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="{ holds, ...backup } in backups" :key="backup.path">
        <td v-if="all" class="path">{{ backup.of }}</td>
        <td>
          {{ formatTime(backup.at) }}
          <span class="badge" :class="{ info: backup.reason !== 'routine' }">{{
            t(`reasons.${backup.reason}`)
          }}</span>
        </td>
        <td v-if="holds">
          {{ t('sentences', { n: holds.sentences, annotated: holds.annotated }) }}
          <template v-if="holds.models"> · {{ t('models', { n: holds.models }) }}</template>
          <div v-if="holds.changedAt" class="muted small">
            {{ t('changed', { time: formatTime(holds.changedAt) }) }}
          </div>
        </td>
        <td v-else class="muted">{{ t('unreadable') }}</td>
        <td class="number">{{ formatNumber(backup.bytes / 2 ** 20, 1) }} MB</td>
        <td class="number actions">
          <AppButton small @click="restore(backup.path)">{{ t('restore') }}</AppButton>
          <AppButton small variant="quiet" @click="deleting = { holds, ...backup }">{{
            t('delete')
          }}</AppButton>
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else-if="backups" class="muted">{{ t('none') }}</p>
  <ConfirmDialog
    v-slot="{ subject }"
    v-model="deleting"
    :title="t('deleteTitle')"
    :action="t('delete')"
    @confirm="change('backups/delete', { path: $event.path })"
  >
    <p>{{ t('deleteText', { time: formatTime(subject.at) }) }}</p>
  </ConfirmDialog>
</template>

<style scoped>
.path {
  overflow-wrap: anywhere;
}
.actions {
  white-space: nowrap;
}
</style>
