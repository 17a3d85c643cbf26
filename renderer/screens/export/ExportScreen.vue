<script setup lang="ts">
import { computed, reactive, ref, watch } from 'vue';
import type { ExportOptions } from '../../../src/studio/export/export.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import JobStatus from '../../components/JobStatus.vue';
import PageHeader from '../../components/PageHeader.vue';
import PathField from '../../components/PathField.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SelectField from '../../components/SelectField.vue';
import { common } from '../../messages.ts';
import { useJob } from '../../stores/job.ts';
import { useProject } from '../../stores/project.ts';
import ExportReport from './ExportReport.vue';
import { t } from './messages.ts';

const project = useProject();
const { data: choices } = useQuery('corpus/choices');
const usualFormat = ({ juman: 'knp', unidic: 'bccwj', custom: 'jsonl' } as const)[project.summary!.standard];
const form = reactive({
  layout: 'splits' as 'splits' | 'source',
  format: usualFormat as ExportOptions['format'],
  encoding: undefined as ExportOptions['encoding'],
  fill: false,
  tiny: false,
});
const options = computed<ExportOptions>(() => ({
  ...form,
  fill: form.fill ? 'model' : undefined,
  tiny: form.tiny && form.layout === 'splits',
}));
const beside = computed(
  () =>
    `${project.summary!.path.replace(/\.kireme$/, '')}-${form.layout === 'source' ? 'source' : form.format}`,
);
const out = ref(beside.value);
const plan = useJob('export/start', { preview: true });
const writing = useJob('export/start');
const written = ref('');

watch(
  () => form.layout,
  (layout) => (form.format = layout === 'source' ? undefined : usualFormat),
  { flush: 'sync' },
);
watch(beside, (now, before) => out.value === before && (out.value = now));
watch(
  options,
  () => {
    [written.value, writing.failure] = ['', undefined];

    void plan.start(options.value);
  },
  { immediate: true },
);

async function write(overwrite: boolean): Promise<void> {
  const folder = out.value;
  written.value = '';
  if (await writing.start({ ...options.value, out: folder, overwrite })) written.value = folder;
}
</script>

<template>
  <div class="page">
    <PageHeader :lead="t('lead')" />
    <div class="columns">
      <AppCard :title="t('what')">
        <ChoiceGroup
          v-model="form.layout"
          :label="t('layout')"
          :options="['splits', 'source']"
          :name-of="(name) => t(`layouts.${name}`)"
        />
        <template v-if="choices">
          <SelectField
            v-model="form.format"
            :label="t('format')"
            :options="choices.formats"
            :name-of="(name) => `${name} — ${t(`formats.${name}`)}`"
            :unset="form.layout === 'source' ? t('asImported') : undefined"
          />
          <SelectField
            v-model="form.encoding"
            :label="t('encoding')"
            :options="choices.encodings"
            :unset="
              form.layout === 'splits' && form.format
                ? t('usual', { encoding: choices.traits[form.format].encoding })
                : t('asImported')
            "
          />
        </template>
        <label class="check"
          ><input v-model="form.fill" type="checkbox" :disabled="!project.summary!.model" />{{
            t('fill')
          }}</label
        >
        <label v-if="form.layout === 'splits'" class="check"
          ><input v-model="form.tiny" type="checkbox" />{{ t('tiny') }}</label
        >
        <PathField v-model="out" :label="common('save.folder')" kind="folder" :hint="t('folderHint')" />
        <AppNotice :failure="writing.failure">
          <template v-if="writing.failure?.code === 'exists'" #actions>
            <AppButton small variant="danger" @click="write(true)">{{ t('replace') }}</AppButton>
          </template>
        </AppNotice>
        <AppNotice
          v-if="written"
          tone="success"
          :text="t('done', { n: writing.result?.sentences ?? 0, folder: written })"
        />
        <ProgressBar
          v-if="writing.running"
          :label="common('tasks.export')"
          :value="writing.state?.progress?.fraction"
        />
        <div class="row">
          <AppButton
            variant="primary"
            :disabled="!out || writing.running || !plan.result?.sentences"
            @click="write(false)"
            >{{ t('start') }}</AppButton
          >
          <AppButton v-if="writing.running" @click="writing.cancel()">{{ common('cancel') }}</AppButton>
        </div>
      </AppCard>
      <AppCard :title="t('plan')">
        <JobStatus :label="t('plan')" :job="plan" />
        <AppNotice v-if="plan.result?.sentences === 0" :text="t('nothing')" />
        <ExportReport v-if="plan.result" :report="plan.result" :tiny="Boolean(options.tiny)" />
      </AppCard>
    </div>
  </div>
</template>
