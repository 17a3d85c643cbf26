<script setup lang="ts">
import { computed, useId } from 'vue';
import type { ImportCorrection } from '../../../src/studio/import/plan.ts';
import type { GroupPreview } from '../../../src/studio/import/preview.ts';
import { SPLITS } from '../../../src/text/corpus.ts';
import { useQuery } from '../../api/query.ts';
import AppNotice from '../../components/AppNotice.vue';
import SelectField from '../../components/SelectField.vue';
import { common } from '../../messages.ts';
import GroupSample from './GroupSample.vue';
import { t } from './messages.ts';

const props = defineProps<{ group: GroupPreview }>();
const correction = defineModel<ImportCorrection>({ required: true });

const HEADER_ROWS = Array.from({ length: 21 }, (_, row) => String(row));

const { data: choices } = useQuery('corpus/choices');
const heading = useId();

function field<Name extends keyof ImportCorrection>(name: Name, alsoCleared: ImportCorrection = {}) {
  return computed({
    get: () => correction.value[name],
    set: (value) => (correction.value = { ...correction.value, ...alsoCleared, [name]: value }),
  });
}
/** Columns are chosen by their names, which another header or encoding changes. */
const NO_COLUMNS = { column: undefined, idColumn: undefined, genreColumn: undefined };
const [format, sentences, as, split] = [
  field('format', NO_COLUMNS),
  field('sentences'),
  field('as'),
  field('split'),
];
const [column, idColumn, genreColumn] = [field('column'), field('idColumn'), field('genreColumn')];
const [encoding, headerRow, leaveOut] = [
  field('encoding', NO_COLUMNS),
  field('header', NO_COLUMNS),
  field('leaveOut'),
];
const header = computed({
  get: () => headerRow.value?.toString(),
  set: (row) => (headerRow.value = row === undefined ? undefined : Number(row)),
});
const role = computed({
  get: () => as.value ?? props.group.role ?? undefined,
  set: (chosen) => (as.value = chosen),
});

const isText = computed(() => props.group.format !== 'docx' && props.group.table?.sheet === undefined);
const isRaw = computed(() => [...(choices.value?.containers ?? []), 'raw'].includes(props.group.format));
const formats = computed(() => {
  const { formats: all = [], inline = [] } = choices.value ?? {};
  return isText.value ? [...all, 'csv' as const] : inline;
});
const title = computed(() => {
  const { names, files, table } = props.group;
  const listed =
    files > names.length
      ? t('preview.andMore', { path: names.join(', '), n: files - names.length })
      : names.join(', ');
  return table?.sheet === undefined ? listed : t('group.sheet', { files: listed, sheet: table.sheet });
});

/** What leaving a choice open comes to. */
function automatic(name: keyof ImportCorrection, found: string): string {
  if (correction.value[name] !== undefined) return t('form.recognise');
  return props.group.question?.about === name ? t('group.choose') : t('form.recognised', { found });
}
const columnName = (index?: number) =>
  index === undefined ? t('group.none') : props.group.table!.columns[index];
const rowName = (row: number | string) => (Number(row) ? t('group.row', { row }) : t('group.none'));
const optionalName = (name: string) => (name === 'none' ? t('group.none') : name);
</script>

<template>
  <section class="group" :aria-labelledby="heading">
    <div class="row">
      <h3 :id="heading">{{ title }}</h3>
      <span v-if="group.sentences" class="muted small">{{
        t('group.sentences', { n: group.sentences })
      }}</span>
      <label class="check leave"><input v-model="leaveOut" type="checkbox" />{{ t('group.leaveOut') }}</label>
    </div>
    <template v-if="!leaveOut">
      <AppNotice :text="group.question?.text" tone="warning" />
      <div v-if="choices" class="columns">
        <SelectField
          v-if="group.format !== 'docx'"
          v-model="format"
          :label="t('form.format')"
          :options="formats"
          :unset="automatic('format', group.format)"
        />
        <SelectField
          v-if="isText"
          v-model="encoding"
          :label="t('form.encoding')"
          :options="choices.encodings"
          :unset="automatic('encoding', group.encoding)"
        />
        <template v-if="group.table">
          <SelectField
            v-model="header"
            :label="t('form.header')"
            :options="HEADER_ROWS"
            :name-of="rowName"
            :unset="automatic('header', rowName(group.table.headerLine))"
          />
          <SelectField
            v-model="column"
            :label="t('form.column')"
            :options="group.table.columns"
            :unset="automatic('column', columnName(group.table.text))"
          />
          <template v-if="group.table.columns.length > 1">
            <SelectField
              v-model="idColumn"
              :label="t('form.idColumn')"
              :options="['none', ...group.table.columns]"
              :name-of="optionalName"
              :unset="automatic('idColumn', columnName(group.table.id))"
            />
            <SelectField
              v-model="genreColumn"
              :label="t('form.genreColumn')"
              :options="['none', ...group.table.columns]"
              :name-of="optionalName"
              :unset="automatic('genreColumn', columnName(group.table.genre))"
            />
          </template>
        </template>
        <SelectField
          v-if="isRaw"
          v-model="sentences"
          :label="t('form.sentences')"
          :options="['lines', 'unwrap']"
          :name-of="(how) => t(`sentences.${how}`)"
          :unset="t('sentences.split')"
        />
        <SelectField
          v-if="group.segmented"
          v-model="role"
          :label="t('form.as')"
          :options="['gold', 'suggestion', 'raw']"
          :name-of="(name) => t(`as.${name}`)"
          :unset="role ? undefined : t('group.choose')"
        />
        <SelectField
          v-model="split"
          :label="common('counts.split')"
          :options="[...SPLITS, 'dealt']"
          :name-of="(name) => (name === 'dealt' ? t('group.dealt') : name)"
          :unset="group.split && !split ? t('group.byName', { split: group.split }) : t('form.dealt')"
        />
      </div>
      <GroupSample :group="group" />
      <AppNotice v-for="note in group.notes" :key="note.en" :text="note" />
    </template>
  </section>
</template>

<style scoped>
.group {
  --column: 190px;
  display: grid;
  gap: 12px;
  min-width: 0;
  padding: 14px 16px;
  border: 1px solid var(--line);
  border-radius: var(--radius);
}
h3 {
  overflow-wrap: anywhere;
}
.leave {
  margin-left: auto;
}
</style>
