<script setup lang="ts">
import { ref } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import PageHeader from '../../components/PageHeader.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SaveDialog from '../../components/SaveDialog.vue';
import { runJob, useJob } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import BackupList from './BackupList.vue';
import { t } from './messages.ts';

const { path } = useProject().summary!;
const backup = useJob('backups/make');
const check = useJob('project/check');
const copying = ref(false);
const copy = async (place: { folder: string; name: string }) => (await runJob('project/copy', place).result)!;
</script>

<template>
  <div class="page">
    <PageHeader :title="t('title')" :lead="path" />
    <AppCard :title="t('backups')" :lead="t('backupsLead')">
      <template #actions>
        <AppButton :disabled="backup.running.value" @click="backup.start()">{{ t('now') }}</AppButton>
      </template>
      <AppNotice :failure="backup.failure.value" />
      <BackupList :of="path" />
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
          <AppButton :disabled="check.running.value" @click="check.start()">{{ t('checkStart') }}</AppButton>
        </div>
        <ProgressBar v-if="check.running.value" :label="t('check')" />
        <AppNotice :failure="check.failure.value" />
        <AppNotice v-if="check.result.value?.faults.length === 0" tone="success" :text="t('sound')" />
        <AppNotice v-for="fault in check.result.value?.faults" :key="fault.en" tone="danger" :text="fault" />
      </AppCard>
    </div>
  </div>
</template>
