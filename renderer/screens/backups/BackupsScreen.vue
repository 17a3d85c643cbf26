<script setup lang="ts">
import { ref } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import JobStatus from '../../components/JobStatus.vue';
import PageHeader from '../../components/PageHeader.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import { common } from '../../messages.ts';
import type { Place } from '../../paths.ts';
import { runJob, useJob } from '../../stores/job.ts';
import { useProject } from '../../stores/project.ts';
import BackupList from './BackupList.vue';
import { t } from './messages.ts';

const project = useProject();
const backup = useJob('backups/make');
const check = useJob('project/check');
const copying = ref(false);
const copy = (place: Place) => runJob('project/copy', place);
</script>

<template>
  <div class="page">
    <PageHeader :lead="project.summary?.path ?? ''" />
    <AppCard :title="t('backups')" :lead="t('backupsLead')">
      <template #actions>
        <AppButton :disabled="backup.running" @click="backup.start()">{{ t('now') }}</AppButton>
      </template>
      <JobStatus :label="common('tasks.backup')" :job="backup" />
      <BackupList />
    </AppCard>
    <div class="columns">
      <AppCard :title="t('copy')" :lead="t('copyLead')">
        <div>
          <AppButton @click="copying = true">{{ t('copyStart') }}</AppButton>
        </div>
        <SaveDialog
          v-if="copying"
          :title="t('copy')"
          suffix="-copy.kireme"
          :save="copy"
          @close="copying = false"
        />
      </AppCard>
      <AppCard :title="t('check')" :lead="t('checkLead')">
        <div>
          <AppButton :disabled="check.running" @click="check.start()">{{ t('checkStart') }}</AppButton>
        </div>
        <JobStatus :label="t('check')" :job="check" />
        <AppNotice v-if="check.result?.faults.length === 0" tone="success" :text="t('sound')" />
        <AppNotice v-for="fault in check.result?.faults" :key="fault.en" tone="danger" :text="fault" />
      </AppCard>
    </div>
  </div>
</template>
