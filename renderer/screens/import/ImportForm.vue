<script setup lang="ts">
import { computed, reactive, ref, useTemplateRef, watch } from 'vue';
import type { ImportResult } from '../../../src/studio/import/import.ts';
import type { ImportOptions } from '../../../src/studio/import/scan.ts';
import { SPLITS } from '../../../src/text/corpus.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import JobStatus from '../../components/JobStatus.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { common } from '../../messages.ts';
import { useJob } from '../../stores/job.ts';
import type { Selection } from './DropZone.vue';
import ImportPreview from './ImportPreview.vue';
import { t } from './messages.ts';

const props = defineProps<{ selection: Selection }>();
const emit = defineEmits<{ done: [result: ImportResult]; close: [] }>();

const { data: choices } = useQuery('corpus/choices');
const reading = reactive<Pick<ImportOptions, 'format' | 'encoding' | 'sentences' | 'column' | 'as'>>({});
const placing = reactive({ split: undefined as ImportOptions['split'], ids: '', annotator: '' });
const previewing = useJob('import/preview', { preview: true });
const importing = useJob('import/start');
/** Stays while the next is on its way, so that the form does not jump. */
const preview = ref<typeof previewing.result>();
const button = useTemplateRef<{ $el: HTMLElement }>('button');

watch(
  reading,
  async () => {
    const fresh = await previewing.start({ paths: props.selection.paths, ...reading });
    if (previewing.running) return;
    if (!preview.value) setTimeout(() => button.value?.$el.focus());
    preview.value = fresh;
  },
  { immediate: true },
);

const recognised = (key: 'format' | 'encoding') => {
  const found = [...new Set(preview.value?.kinds.map((kind) => kind[key]))];
  return found.length && !reading[key]
    ? t('form.recognised', { found: found.join(', ') })
    : t('form.recognise');
};
const hasRawText = computed(() =>
  preview.value?.kinds.some(({ format }) => ['raw', 'docx', 'csv'].includes(format)),
);
const segmented = computed(() => reading.as !== undefined || (preview.value && preview.value.role !== 'raw'));
const role = computed({ get: () => reading.as ?? preview.value?.role, set: (as) => (reading.as = as) });
const busy = computed(() => importing.running || previewing.running);

async function start(): Promise<void> {
  const result = await importing.start({
    paths: props.selection.paths,
    label: props.selection.folder && props.selection.label.slice(0, 200),
    ...reading,
    split: placing.split,
    ids: (!placing.split && placing.ids) || undefined,
    annotator: (role.value === 'gold' && placing.annotator.trim()) || undefined,
    skipErrors: Boolean(preview.value?.problemCount),
  });
  if (result) emit('done', result);
}

const cancel = () => (importing.running ? importing.cancel() : emit('close'));
</script>

<template>
  <AppCard :title="selection.label">
    <fieldset v-if="choices" class="columns" :disabled="importing.running">
      <legend class="visually-hidden">{{ t('form.options') }}</legend>
      <SelectField
        v-model="reading.format"
        :label="t('form.format')"
        :options="[...choices.formats, ...choices.containers]"
        :unset="recognised('format')"
      />
      <SelectField
        v-model="reading.encoding"
        :label="t('form.encoding')"
        :options="choices.encodings"
        :unset="recognised('encoding')"
      />
      <SelectField
        v-if="preview?.columns"
        v-model="reading.column"
        :label="t('form.column')"
        :options="preview.columns"
        :unset="t('form.recognise')"
      />
      <SelectField
        v-if="hasRawText"
        v-model="reading.sentences"
        :label="t('form.sentences')"
        :options="['lines', 'unwrap']"
        :name-of="(how) => t(`sentences.${how}`)"
        :unset="t('sentences.split')"
      />
      <SelectField
        v-if="segmented"
        v-model="role"
        :label="t('form.as')"
        :options="['gold', 'suggestion', 'raw']"
        :name-of="(as) => t(`as.${as}`)"
      />
      <SelectField
        v-model="placing.split"
        :label="common('counts.split')"
        :options="SPLITS"
        :unset="t('form.dealt')"
      />
    </fieldset>
    <details>
      <summary>{{ t('form.more') }}</summary>
      <div class="columns further">
        <PathField
          v-if="!placing.split"
          v-model="placing.ids"
          :label="t('form.ids')"
          kind="folder"
          :hint="t('form.idsHint')"
        />
        <FormField v-if="role === 'gold'" :label="t('form.annotator')" :hint="t('form.annotatorHint')">
          <input v-model="placing.annotator" />
        </FormField>
      </div>
    </details>
    <ImportPreview v-if="preview" :preview="preview" :folder="selection.folder" />
    <JobStatus :label="common('tasks.preview')" :job="previewing" />
    <JobStatus :label="common('tasks.import')" :job="importing" />
    <AppNotice v-if="importing.state?.state === 'cancelled'" :text="t('form.cancelled')" />
    <div class="row">
      <AppButton ref="button" variant="primary" :disabled="busy || !preview?.sentences" @click="start">
        {{ t(preview?.problemCount ? 'form.takeRest' : 'form.start') }}
      </AppButton>
      <AppButton @click="cancel">{{ common('cancel') }}</AppButton>
    </div>
  </AppCard>
</template>

<style scoped>
fieldset {
  --column: 190px;
}
.further {
  margin-top: 12px;
}
</style>
