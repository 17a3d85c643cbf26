<script setup lang="ts">
import { call } from '../../api/client.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import { formatNumber, formatTime } from '../../i18n.ts';
import { useProject } from '../../stores/project.ts';
import { toast } from '../../stores/toasts.ts';
import { t } from './messages.ts';

/** The backups of the project at the path `of`, or else of all projects. */
const props = defineProps<{ of?: string }>();
const project = useProject();
const { data: backups } = useQuery('backups/list', () => ({ of: props.of }));

async function restore(path: string): Promise<void> {
  await call('backups/restore', { path });
  await project.sync();
  toast(t('restored', { path: project.summary?.path ?? '' }), 'success');
}
</script>

<template>
  <table v-if="backups?.length" class="table">
    <thead>
      <tr>
        <th v-if="!of">{{ t('project') }}</th>
        <th>{{ t('when') }}</th>
        <th class="number">{{ t('size') }}</th>
        <th>
          <span class="visually-hidden">{{ t('restore') }}</span>
        </th>
      </tr>
    </thead>
    <tbody>
      <tr v-for="backup in backups" :key="backup.path">
        <td v-if="!of">{{ backup.of }}</td>
        <td>
          {{ formatTime(backup.at) }}
          <span v-if="backup.reason === 'migration'" class="badge">{{ t('migration') }}</span>
        </td>
        <td class="number">{{ formatNumber(backup.bytes / 2 ** 20, 1) }} MB</td>
        <td class="number">
          <AppButton small @click="restore(backup.path)">{{ t('restore') }}</AppButton>
        </td>
      </tr>
    </tbody>
  </table>
  <p v-else-if="backups" class="muted">{{ t('none') }}</p>
</template>
