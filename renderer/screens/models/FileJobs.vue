<script setup lang="ts">
import { computed } from 'vue';
import { call } from '../../api/client.ts';
import { formatNumber } from '../../i18n.ts';
import type { Place } from '../../paths.ts';
import { useLatest } from '../../stores/job.ts';
import { useJobs } from '../../stores/jobs.ts';
import { useProject } from '../../stores/project.ts';
import { t } from './file-job-messages.ts';
import FileJob from './FileJob.vue';
import FoldedPart from './FoldedPart.vue';

/** `paths` is raw text beside the project's own. */
const props = defineProps<{ paths: string[] }>();
const [jobs, project] = [useJobs(), useProject()];
const [distilling, pretraining] = [useLatest('distill'), useLatest('pretrain')];

const distilled = computed(() => {
  const { out, bytes = 0, dev } = distilling.result ?? {};
  const size = formatNumber(bytes / 1e6, 2);
  return out && t(dev ? 'distill.scored' : 'distill.done', { out, size, f1: formatNumber(dev?.f1 ?? 0, 2) });
});
const pretrained = computed(() => {
  const { out, perplexity = 0 } = pretraining.result ?? {};
  return out && t('pretrain.done', { out, perplexity: formatNumber(perplexity, 1) });
});

const start = (route: 'distill/start' | 'pretrain/start') => async (place: Place) =>
  jobs.track(await call(route, { ...place, paths: props.paths }));
</script>

<template>
  <FoldedPart name="files" :title="t('title')">
    <p class="muted">{{ t('lead') }}</p>
    <div class="columns uneven">
      <FileJob
        kind="distill"
        suffix="-tiny.kmodel"
        :done="distilled"
        :terms="distilling.result?.terms"
        :lacking="project.summary?.model ? undefined : t('distill.noModel')"
        :start="start('distill/start')"
      />
      <FileJob kind="pretrain" suffix=".klm" :done="pretrained" :start="start('pretrain/start')" />
    </div>
  </FoldedPart>
</template>
