<script setup lang="ts">
import { watchDebounced } from '@vueuse/core';
import { computed, shallowRef, watch } from 'vue';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import JobStatus from '../../components/JobStatus.vue';
import NoteList from '../../components/NoteList.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { usePlace } from '../../place.ts';
import { useJob } from '../../stores/job.ts';
import type { Step } from '../search/step.ts';
import StepNotice from '../search/StepNotice.vue';
import { t } from './messages.ts';
import WordTable from './WordTable.vue';

const TYPING_MS = 400;

const path = usePlace('dictionary.path', '');
const column = usePlace<string>('dictionary.column');
const preview = useJob('dictionary/preview', { preview: true });
const adding = useJob('dictionary/import');
const step = shallowRef<Step>();
const file = computed(() => ({ path: path.value, column: column.value }));
const previewed = shallowRef<typeof file.value>();
/** Only what was read of the file as it is named now may be shown, and added. */
const shown = computed(() => (previewed.value === file.value ? preview.result : undefined));
/** They outlast a preview, so that a column that some sheet lacks can be taken back. */
const columns = shallowRef<string[]>([]);
const numbers = computed(() => columns.value.map((_, i) => String(i + 1)));

watch(shown, (now) => now && (columns.value = now.columns));
watch(path, () => ([column.value, columns.value] = [undefined, []]));
watchDebounced(file, (now) => now.path && preview.start((previewed.value = now)), {
  debounce: TYPING_MS,
  immediate: true,
});

async function add(): Promise<void> {
  const result = await adding.start(file.value);
  if (!result) return;
  const { entry, added, retagged, known } = result;
  step.value = { entry, text: () => t('dictionary.file.done', { added, changed: retagged, known }) };
  path.value = '';
}
</script>

<template>
  <AppCard :title="t('dictionary.file.title')" :lead="t('dictionary.file.lead')">
    <StepNotice v-if="step" :step="step" />
    <PathField v-model="path" :label="t('dictionary.file.path')" kind="any" />
    <JobStatus v-if="previewed === file" :label="t('dictionary.file.reading')" :job="preview" />
    <template v-if="shown">
      <NoteList :notes="shown.notes" />
      <WordTable :entries="shown.first" :count="shown.words" />
      <JobStatus :label="t('dictionary.file.adding')" :job="adding" />
    </template>
    <div v-if="shown || columns.length || column" class="row fields">
      <SelectField
        v-if="columns.length || column"
        v-model="column"
        :label="t('dictionary.file.column')"
        :options="numbers"
        :name-of="(number) => `${number}: ${columns[+number - 1]}`"
        :unset="t('dictionary.file.found')"
      />
      <AppButton v-if="shown" variant="primary" :disabled="!shown.words" @click="add">{{
        t('dictionary.file.add', { n: shown.words })
      }}</AppButton>
    </div>
  </AppCard>
</template>
