<script setup lang="ts">
import { computed } from 'vue';
import type { RunSettings } from '../../../src/studio/models/settings.ts';
import type { OptionValues } from '../../../src/training/presets.ts';
import { useQuery } from '../../api/query.ts';
import AppButton from '../../components/AppButton.vue';
import AppForm from '../../components/AppForm.vue';
import AppNotice from '../../components/AppNotice.vue';
import PathField from '../../components/PathField.vue';
import SelectField from '../../components/SelectField.vue';
import { say } from '../../i18n.ts';
import { usePlace } from '../../place.ts';
import { useProject } from '../../stores/project.ts';
import BindingField from './BindingField.vue';
import { startName } from './describe.ts';
import DictionaryFields from './DictionaryFields.vue';
import FoldedPart from './FoldedPart.vue';
import { t } from './messages.ts';
import OptionField from './OptionField.vue';

const RAW_TEXT = ['with', 'without'] as const;

const props = defineProps<{
  paths: string[];
  busy: boolean;
  start: (settings: RunSettings) => Promise<unknown>;
}>();
const project = useProject();
const { data: options } = useQuery('train/options');
const { data: diagnosis } = useQuery('train/backends');

const form = usePlace<RunSettings>('train.form', {});
/** The values of the options that descriptors declare. Those of other presets are kept, and not sent. */
const values = usePlace<OptionValues>('train.values', {});
const file = usePlace('train.file', '');
const dictionaries = usePlace('train.dictionaries', ['']);
const rawText = usePlace<(typeof RAW_TEXT)[number] | undefined>('train.raw', undefined);

const preset = computed(() => options.value?.descriptors[form.value.preset ?? options.value.defaultPreset]);

const starts = computed(() => [
  ...(options.value?.starter ? ['starter'] : []),
  ...(project.summary?.model ? ['current'] : []),
  'scratch',
  'file',
]);
const statusOf = (wanted?: string) => diagnosis.value?.backends.find(({ name }) => name === wanted);
const backend = computed(() => statusOf(form.value.backend));

const submit = () =>
  props.start({
    ...form.value,
    ...Object.fromEntries(Object.keys(preset.value?.options ?? {}).map((name) => [name, values.value[name]])),
    rawText: rawText.value && rawText.value === 'with',
    paths: props.paths,
    search: preset.value?.searches.find((name) => name === form.value.search),
    from: form.value.from === 'file' ? file.value : form.value.from,
    dictionaries: preset.value?.takesDictionary ? dictionaries.value.filter(Boolean) : [],
  });
</script>

<template>
  <AppForm class="stack" @submit="submit">
    <div class="columns">
      <SelectField
        v-model="form.preset"
        :label="t('form.preset')"
        :options="options?.presets ?? []"
        :unset="t('form.default')"
        :hint="form.preset && preset && say(preset.purpose)"
      />
      <SelectField
        v-model="form.from"
        :label="t('form.from')"
        :options="starts"
        :name-of="(from) => (from === 'file' ? t('form.file') : startName(from))"
        :unset="t('form.inherited')"
      />
      <SelectField
        v-model="rawText"
        :label="t('runs.rawText')"
        :options="RAW_TEXT"
        :name-of="(choice) => t(`form.${choice}`)"
        :unset="t('form.default')"
      />
      <SelectField
        v-model="form.backend"
        :label="t('form.backend')"
        :options="options?.backends ?? []"
        :name-of="(name) => (statusOf(name)?.available === false ? t('form.unavailable', { name }) : name)"
        :unset="t('form.default')"
        :hint="!form.backend && diagnosis ? say(diagnosis.auto) : undefined"
      />
    </div>
    <AppNotice :text="backend?.reason" :tone="backend?.available ? 'info' : 'warning'" />
    <BindingField v-if="form.backend === 'native' || form.backend === 'cuda'" :saved="diagnosis?.binding" />
    <PathField
      v-if="form.from === 'file'"
      v-model="file"
      :label="t('form.path')"
      kind="file"
      extension=".kmodel"
    />
    <FoldedPart name="more" :title="t('form.more')">
      <DictionaryFields v-if="preset?.takesDictionary" v-model="dictionaries" />
      <div class="columns">
        <SelectField
          v-model="form.search"
          :label="t('form.search')"
          :options="preset?.searches ?? []"
          :name-of="(name) => t(`searches.${name}`)"
          :unset="t('form.noSearch')"
          :hint="form.search && t('form.searchHint')"
        />
        <OptionField
          v-for="(option, name) in preset?.options"
          :key="name"
          v-model="values[name]"
          :option="option"
        />
      </div>
    </FoldedPart>
    <div class="row">
      <AppButton type="submit" :disabled="form.from === 'file' && !file">
        {{ t(busy ? 'form.queue' : 'form.start') }}
      </AppButton>
    </div>
  </AppForm>
</template>

<style scoped>
.columns {
  --column: 180px;
}
</style>
