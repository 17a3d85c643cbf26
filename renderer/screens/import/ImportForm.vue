<script setup lang="ts">
import { refDebounced } from '@vueuse/core';
import { computed, shallowRef, toRef, useTemplateRef, watch } from 'vue';
import type { ImportResult } from '../../../src/studio/import/import.ts';
import type { ImportCorrection } from '../../../src/studio/import/plan.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import JobStatus from '../../components/JobStatus.vue';
import PathField from '../../components/PathField.vue';
import { common } from '../../messages.ts';
import { useJob, useJobResult } from '../../stores/job.ts';
import type { Selection } from './DropZone.vue';
import GroupPlan from './GroupPlan.vue';
import ImportPreview from './ImportPreview.vue';
import { t } from './messages.ts';

/** The files that were chosen, and all that the user has said of them. */
export interface Draft extends Selection {
  corrections: Record<string, ImportCorrection | undefined>;
  ids: string;
  annotator: string;
  /** The import, once it has been started. */
  job?: string;
}

const draft = defineModel<Draft>({ required: true });
const props = defineProps<{ done: (result: ImportResult) => void }>();
const emit = defineEmits<{ close: [] }>();

const importing = useJob('import/start', { begun: toRef(draft.value, 'job') });
const button = useTemplateRef<{ $el: HTMLElement }>('button');

const reading = computed(() => {
  const { paths, corrections, ids } = draft.value;
  return {
    paths,
    corrections: corrections as Record<string, ImportCorrection>,
    ids: ids.trim() || undefined,
  };
});
const startsOpen = Boolean(draft.value.ids || draft.value.annotator);
// The folder of id lists is typed, and each preview reads all the files.
const asked = refDebounced(
  computed(() => JSON.stringify(reading.value)),
  150,
);
const previewing = useJobResult('import/preview', () => JSON.parse(asked.value) as typeof reading.value);
/** Stays while the next is on its way, so that the form does not jump. */
const preview = shallowRef<typeof previewing.result>();

watch(
  () => previewing.result,
  (fresh) => {
    if (fresh && !preview.value) setTimeout(() => button.value?.$el.focus({ preventScroll: true }));
    preview.value = fresh ?? preview.value;
  },
);

const groups = computed(() => preview.value?.groups ?? []);
const questions = computed(() => groups.value.filter(({ question }) => question).length);
const hasGold = computed(() => preview.value?.roles.includes('gold'));
const isReady = computed(
  () =>
    asked.value === JSON.stringify(reading.value) &&
    !importing.running &&
    !!previewing.result &&
    !questions.value &&
    !!preview.value?.sentences,
);

async function start(): Promise<void> {
  const { folder, label, annotator } = draft.value;
  // Naming an annotator must not change the roles that the preview showed.
  const corrections = groups.value.map(
    ({ key, role }) => [key, { ...draft.value.corrections[key], as: role ?? undefined }] as const,
  );
  const person = (hasGold.value && annotator.trim()) || undefined;
  await importing.start({
    ...reading.value,
    ...(person && { annotator: person, corrections: Object.fromEntries(corrections) }),
    label: folder && label.slice(0, 200),
    skipErrors: Boolean(preview.value?.problemCount),
  });
}

watch(
  () => importing.result,
  (result) => result && props.done(result),
);

const cancel = () => (importing.running ? importing.cancel() : emit('close'));
</script>

<template>
  <AppCard :title="draft.label">
    <fieldset class="groups" :disabled="importing.running">
      <legend class="visually-hidden">{{ t('form.options') }}</legend>
      <GroupPlan
        v-for="group in groups"
        :key="group.key"
        :group="group"
        :model-value="draft.corrections[group.key] ?? {}"
        @update:model-value="draft.corrections[group.key] = $event"
      />
    </fieldset>
    <details :open="startsOpen">
      <summary>{{ t('form.more') }}</summary>
      <div class="columns further">
        <PathField v-model="draft.ids" :label="t('form.ids')" kind="folder" :hint="t('form.idsHint')" />
        <FormField v-if="hasGold" :label="t('form.annotator')" :hint="t('form.annotatorHint')">
          <input v-model="draft.annotator" />
        </FormField>
      </div>
    </details>
    <ImportPreview v-if="preview" :preview="preview" :folder="draft.folder" />
    <JobStatus :label="common('tasks.preview')" :job="previewing" />
    <JobStatus :label="common('tasks.import')" :job="importing" />
    <AppNotice v-if="importing.state?.state === 'cancelled'" :text="t('form.cancelled')" />
    <div class="row">
      <AppButton ref="button" variant="primary" :disabled="!isReady" @click="start">
        {{ t(preview?.problems.some(({ question }) => !question) ? 'form.takeRest' : 'form.start') }}
      </AppButton>
      <AppButton @click="cancel">{{ common('cancel') }}</AppButton>
      <span v-if="questions" class="muted">{{ t('form.questions', { n: questions }) }}</span>
    </div>
  </AppCard>
</template>

<style scoped>
.groups {
  display: grid;
  gap: 12px;
  min-width: 0;
}
.further {
  margin-top: 12px;
}
</style>
