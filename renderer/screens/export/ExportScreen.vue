<script setup lang="ts">
import { computed, watch } from 'vue';
import type { ExportOptions } from '../../../src/studio/export/export.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import ChoiceGroup from '../../components/ChoiceGroup.vue';
import JobStatus from '../../components/JobStatus.vue';
import NoteList from '../../components/NoteList.vue';
import PageHeader from '../../components/PageHeader.vue';
import PathField from '../../components/PathField.vue';
import ProgressBar from '../../components/ProgressBar.vue';
import SelectField from '../../components/SelectField.vue';
import { common } from '../../messages.ts';
import { usePlace } from '../../place.ts';
import { useJob, useJobResult } from '../../stores/job.ts';
import { useProject } from '../../stores/project.ts';
import ExportReport from './ExportReport.vue';
import LicenceField from './LicenceField.vue';
import { t } from './messages.ts';

const project = useProject();
const { data: choices } = useQuery('corpus/choices');
const usualFormat = ({ juman: 'knp', unidic: 'bccwj', custom: 'jsonl' } as const)[project.summary!.standard];
const form = usePlace('export.form', {
  layout: 'splits' as 'splits' | 'source',
  format: usualFormat as ExportOptions['format'],
  encoding: undefined as ExportOptions['encoding'],
  supplied: 'none' as 'none' | 'fields' | 'model',
  /** Unset, it is that of the last export. */
  licence: undefined as string | undefined,
  tiny: false,
  /** Unset, it follows the format. */
  out: undefined as string | undefined,
});
const options = computed((): ExportOptions => {
  const { layout, format, encoding, supplied, tiny } = form.value;
  const fill = supplied !== 'none' && project.summary!.model ? supplied : undefined;
  return { layout, format, encoding, fill, tiny: tiny && layout === 'splits' };
});
const out = computed({
  get() {
    const { out, layout, format } = form.value;
    return (
      out ?? `${project.summary!.path.replace(/\.kireme$/, '')}-${layout === 'source' ? 'source' : format}`
    );
  },
  set: (typed) => (form.value.out = typed),
});
const licence = computed({
  get: () => form.value.licence ?? project.summary!.licence ?? '',
  set: (chosen) => (form.value.licence = chosen),
});
const plan = useJobResult('export/start', () => options.value);
const report = computed(() => plan.result);
const writing = useJob('export/start', { begun: usePlace<string>('export.job') });

/** What was last written or tried. Its outcome, and the question whether to replace, show only while the form says the same. */
const tried = usePlace('export.tried', '');
const request = computed(() => ({ ...options.value, licence: licence.value, out: out.value }));
const outcome = computed(() => (tried.value === JSON.stringify(request.value) ? writing : undefined));

watch(
  () => form.value.layout,
  (layout) => (form.value.format = layout === 'source' ? undefined : usualFormat),
  { flush: 'sync' },
);

function write(overwrite: boolean) {
  tried.value = JSON.stringify(request.value);
  return writing.start({ ...request.value, overwrite });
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
        <div v-if="project.summary!.model">
          <ChoiceGroup
            v-model="form.supplied"
            :label="t('fill')"
            :options="['none', 'fields', 'model']"
            :name-of="(name) => t(`fills.${name}`)"
          />
          <p class="muted small hint">{{ t(`fillHints.${form.supplied}`) }}</p>
        </div>
        <label v-if="form.layout === 'splits'" class="check"
          ><input v-model="form.tiny" type="checkbox" />{{ t('tiny') }}</label
        >
        <LicenceField v-if="form.layout === 'splits'" v-model="licence" />
        <PathField
          v-model="out"
          :label="common('save.folder')"
          kind="folder"
          :hint="t(`folderHints.${form.layout}`)"
        />
        <AppNotice :failure="outcome?.failure">
          <template v-if="outcome?.failure?.code === 'exists'" #actions>
            <AppButton small variant="danger" @click="write(true)">{{ common('save.replace') }}</AppButton>
          </template>
        </AppNotice>
        <AppNotice
          v-if="outcome?.result"
          tone="success"
          :text="t('done', { n: outcome.result.sentences, folder: outcome.result.out! })"
        />
        <NoteList :notes="outcome?.result?.warnings" />
        <ProgressBar
          v-if="writing.running"
          :label="common('tasks.export')"
          :value="writing.state?.progress?.fraction"
        />
        <div class="row">
          <AppButton
            variant="primary"
            :disabled="!out || writing.running || !report?.sentences"
            @click="write(false)"
            >{{ t('start') }}</AppButton
          >
          <AppButton v-if="writing.running" @click="writing.cancel()">{{ common('cancel') }}</AppButton>
        </div>
      </AppCard>
      <AppCard :title="t('plan')">
        <JobStatus v-if="!report" :label="t('plan')" :job="plan" />
        <AppNotice v-if="report?.sentences === 0" :text="t('nothing')" />
        <ExportReport v-if="report" :report="report" :tiny="Boolean(options.tiny)" />
      </AppCard>
    </div>
  </div>
</template>

<style scoped>
.hint {
  margin-top: 4px;
}
</style>
